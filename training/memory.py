"""How much memory this process has needed."""

import sys


def peak_gigabytes() -> float:
    if sys.platform == "win32":
        import psutil  # It comes with Accelerate.

        return psutil.Process().memory_info().peak_wset / 1e9
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / 1e9 if sys.platform == "darwin" else peak * 1024 / 1e9
