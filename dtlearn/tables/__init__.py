"""Tables to learn from: the textbooks' own, and the reader's files."""

from dtlearn.tables.textbook import NAMES, load

__all__ = ["NAMES", "load"]
