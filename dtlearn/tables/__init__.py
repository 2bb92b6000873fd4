"""Tables to learn from: the textbooks' own, and the reader's files."""

from .reading import read_cells, read_table
from .report import describe_reading
from .textbook import NAMES, load

__all__ = ["NAMES", "describe_reading", "load", "read_cells", "read_table"]
