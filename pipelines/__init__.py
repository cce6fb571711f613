"""The pipelines in the KFP DSL, each beside its compiled YAML."""
