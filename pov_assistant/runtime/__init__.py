"""What every model shares: the device, downloads, loading and progress.

Importing this package does not load torch; `backbones`, `batches` and `weights` do.
"""

from pov_assistant.errors import InputError, ModelError
from pov_assistant.runtime.device import (
    DEVICES,
    chosen_device,
    current_device,
    prefer_device,
    takeover,
    use_device,
)
from pov_assistant.runtime.progress import Progress, as_progress, silent

__all__ = [
    "DEVICES",
    "InputError",
    "ModelError",
    "Progress",
    "as_progress",
    "chosen_device",
    "current_device",
    "prefer_device",
    "silent",
    "takeover",
    "use_device",
]
