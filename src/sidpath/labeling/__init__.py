"""Chain-of-thought labels from an LLM."""
