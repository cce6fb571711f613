"""Carrying a trained release over to a newer catalogue."""
