"""Accelerate, set up as the trainers need it."""

from datetime import timedelta

from accelerate import Accelerator, DistributedDataParallelKwargs, InitProcessGroupKwargs

from pov_assistant.runtime import use_device


def start_accelerator() -> Accelerator:
    # The other processes wait while the first fills the caches.
    patience = InitProcessGroupKwargs(timeout=timedelta(hours=6))
    # A step may train only some of the parameters.
    unused = DistributedDataParallelKwargs(find_unused_parameters=True)
    accelerator = Accelerator(kwargs_handlers=[patience, unused])
    use_device(accelerator.device.type)
    return accelerator
