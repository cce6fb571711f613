"""Deploying to Kubeflow, and training on several nodes."""
