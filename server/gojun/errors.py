"""The exceptions that front ends show to users as a single line."""


class GojunError(Exception):
    """Something the user can put right: a bad file, setting or model."""


class ModelError(GojunError):
    """The model cannot be loaded, so no file can be checked."""
