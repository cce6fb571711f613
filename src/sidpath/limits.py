"""The most that an input may hold. Each is set well above what real data has."""

TEXT = 1_000_000  # characters of a cell or a query
ID = 2000  # characters
HISTORY = 1_000_000  # events of one user
DEPTH = 32  # levels of a category path
CATEGORIES = 500_000  # of a taxonomy file
DIMENSIONS = 8192  # of a vector
