import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest
import torch

from pov_assistant.runtime import use_device


@pytest.fixture(autouse=True)
def settings_of_the_process():
    """A trainer sets these for the whole process."""
    yield
    use_device("auto")
    torch.use_deterministic_algorithms(False)


@pytest.fixture
def in_two_processes():
    def run(module, arguments):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        launch = f"-m torch.distributed.run --nproc-per-node 2 --master-port {port}"
        result = subprocess.run(
            [sys.executable, *f"{launch} --master-addr 127.0.0.1 -m {module}".split(), *arguments],
            cwd=Path(__file__).parents[2],
            env={**os.environ, "ACCELERATE_USE_CPU": "true", "OMP_NUM_THREADS": "1"},
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert result.returncode == 0, result.stderr
        return result

    return run
