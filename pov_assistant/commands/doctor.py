"""`pov-assistant doctor`: the state of this installation. It fetches and changes nothing."""

import argparse
import os
import platform
from collections.abc import Iterator

from pov_assistant.commands.files import write_lines
from pov_assistant.commands.models import megabytes, needed_models
from pov_assistant.commands.options import add_device, apply_device
from pov_assistant.runtime import current_device

SUMMARY = "Show the versions, the device, the models and where the history is."
_PACKAGES = (
    "pov-assistant",
    "torch",
    "transformers",
    "onnxruntime",
    "spacy",
    "fastcoref",
    "gradio",
    "python-docx",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_device(parser)


def run(arguments: argparse.Namespace) -> None:
    # The versions go out first, since they matter most when one of the libraries fails to load.
    write_lines(_versions())
    apply_device(arguments)
    write_lines(["", "Device", f"  {_device()}", "", *_models(), "", *_history()])


def _versions() -> Iterator[str]:
    from importlib import metadata

    yield "Versions"
    for package in _PACKAGES:
        try:
            yield f"  {package} {metadata.version(package)}"
        except metadata.PackageNotFoundError:
            yield f"  {package} is not installed: install pov-assistant again"
    yield f"  Python {platform.python_version()} on {platform.system()} {platform.machine()}"


def _device() -> str:
    import torch

    device = current_device()
    if device.type == "cuda":
        return f"cuda: {torch.cuda.get_device_name(device)}"
    if device.type == "cpu":
        return f"cpu: using {torch.get_num_threads()} of {os.cpu_count()} threads"
    return device.type


def _models() -> Iterator[str]:
    yield "Models"
    for model in needed_models():
        if model.folder is None:
            yield f"  {model.name}, for {model.use}: not downloaded (run pov-assistant download)"
        else:
            yield f"  {model.name}, for {model.use}: {megabytes(model.folder)}"
            yield f"    {model.folder}"


def _history() -> Iterator[str]:
    from pov_assistant.history.database import default_path

    path = default_path()
    yield "History"
    yield f"  {path}: {megabytes(path) if path.is_file() else 'not made yet'}"
