"""The two errors that a page answers with more than a message."""

from pov_assistant.errors import StorageError


class ConflictError(StorageError):
    """Another tab changed the same work first. The page shows the newer state."""


class MissingError(StorageError):
    """The work was deleted. The page goes back to its start."""
