"""How much memory this process has needed."""

import sys
from pathlib import Path


def peak_gigabytes() -> float:
    if sys.platform == "win32":
        import psutil  # It comes with Accelerate.

        return psutil.Process().memory_info().peak_wset / 1e9
    if sys.platform == "linux":  # There, `ru_maxrss` would include the parent's peak.
        status = Path("/proc/self/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / 1e9
    import resource

    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1e9  # macOS counts bytes.
