"""Networks that generate SIDs."""
