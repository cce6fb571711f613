"""Errors that are shown to users as one message, without a traceback."""


class SidpathError(Exception):
    """Something that the user can put right."""


class InputError(SidpathError, ValueError):
    """A table, option or argument that cannot be used."""


class ConflictError(SidpathError):
    """Another writer changed the store first."""


class StageError(Exception):
    """A stage's process failed, and has already said why."""
