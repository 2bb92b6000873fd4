"""Small textbook tables. README.md, beside them, gives their sources."""
