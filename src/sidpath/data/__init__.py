"""Users' tables: reading, checking and splitting."""
