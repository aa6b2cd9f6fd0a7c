"""Runs a graph of `int8.py` under ONNX Runtime. Running one needs no import of onnx."""

import os
from typing import Any

# From its import on, ONNX Runtime reports to Microsoft unless this is set.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"

import onnxruntime

onnxruntime.disable_telemetry_events()  # Some Windows builds heed only this.

GRAPH_VERSION = 1
"""Raise it with any change to what `int8.py` builds, since graphs are kept on disk."""

SAMPLE = (
    '"Is that you, Mr. Okafor?" asked Ruth. I had walked 12 miles from Dover in the rain, and my '
    "sister knew it; she said nothing. They were late (as usual), so he went home."
)
"""Shows which dimensions of the states run large."""


def session_of(graph: bytes) -> Any:
    """A session for one thread, which many may share."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # It plans anew for each length.
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
