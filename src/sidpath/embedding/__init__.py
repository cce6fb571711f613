"""Text as vectors and as words."""
