from .tables import load as load
from .tables import read_table as read_table
