"""What every model shares: the device, downloads, loading and progress."""

from pov_assistant.errors import InputError, ModelError
from pov_assistant.runtime.progress import Progress, silent

__all__ = ["InputError", "ModelError", "Progress", "silent"]
