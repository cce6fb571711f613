"""The store of immutable releases."""
