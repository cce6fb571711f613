"""The compiled container component of each stage."""
