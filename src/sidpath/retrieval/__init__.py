"""A trained model with its index, answering requests."""
