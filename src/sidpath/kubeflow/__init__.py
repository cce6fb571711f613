"""Stages as Kubeflow components, and compiled pipelines as local processes."""
