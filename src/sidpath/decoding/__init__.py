"""Beam search over the trie, and reranking."""
