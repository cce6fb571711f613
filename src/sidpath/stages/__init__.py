"""One plain function per pipeline stage."""
