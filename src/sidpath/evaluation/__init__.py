"""Ranking metrics, baselines and the gate."""
