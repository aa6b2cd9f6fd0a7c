"""What every model shares: the device, downloads, loading and progress.

Importing this package does not load torch; `backbones`, `batches` and `weights` do.
"""

from pov_assistant.errors import InputError, ModelError
from pov_assistant.runtime.device import DEVICES, current_device, use_device
from pov_assistant.runtime.progress import Progress, silent

__all__ = [
    "DEVICES",
    "InputError",
    "ModelError",
    "Progress",
    "current_device",
    "silent",
    "use_device",
]
