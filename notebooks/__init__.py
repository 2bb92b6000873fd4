"""The lessons, in English (en) and Chinese (zh)."""
