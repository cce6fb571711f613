"""The HTTP server, which only reads its store."""
