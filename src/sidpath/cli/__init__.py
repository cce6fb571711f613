"""The sidpath command."""
