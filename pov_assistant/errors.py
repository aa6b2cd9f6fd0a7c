"""The errors a writer can meet. Each message is one sentence: the cause and the way out."""


class AssistantError(Exception):
    """The base of every error whose message is meant to be shown as it is."""


class InputError(AssistantError, ValueError):
    """A text, file or setting cannot be used."""


class ModelError(AssistantError):
    """A model cannot be fetched, loaded or run on the chosen device."""


class StorageError(AssistantError):
    """A result or the history cannot be read or written."""


class OldReadingError(InputError):
    """A stored story must be read again before it can be changed in this way."""


class UnknownNameError(InputError):
    """The text never uses the name that was given for its viewpoint character."""
