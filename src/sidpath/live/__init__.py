"""The writer that keeps a served index up with items that come and go."""
