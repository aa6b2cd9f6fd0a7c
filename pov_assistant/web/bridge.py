"""Lets a page's script call Python. static/shared/bridge.js is the other half.

An action is a function with annotated arguments, which are checked before it runs. It returns
anything that pydantic can write as JSON, and an `AssistantError` reaches the page as its message.
An action that takes `progress` runs as a job, and so does the `Later` that another may return.

Gradio's own events would drop or reorder quick key presses, and would leave a copy of every
upload and download in a temporary folder.
"""

import inspect
import json
import logging
from base64 import b64encode
from collections.abc import Callable
from dataclasses import dataclass

from pydantic import Base64Bytes, ValidationError, validate_call
from pydantic_core import from_json, to_json
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from pov_assistant.errors import AssistantError, InputError
from pov_assistant.limits import LARGEST_FILE
from pov_assistant.runtime import Progress
from pov_assistant.web.jobs import Jobs

LARGEST_REQUEST = LARGEST_FILE * 3 // 2
"""In bytes. Base64 makes a file a third larger."""

Action = Callable[..., object]
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Upload:
    """A file as `readFile` in static/shared/files.js sends it."""

    name: str
    data: Base64Bytes


@dataclass(frozen=True)
class Later:
    """The rest of an action that is usually quick, but not this time."""

    work: Callable[[Progress], object]


def download(name: str, data: bytes) -> dict[str, str]:
    """A file as `saveFile` in static/shared/files.js takes it."""
    return {"name": name, "data": b64encode(data).decode()}


class Bridge:
    def __init__(self) -> None:
        self.jobs = Jobs()
        self._actions: dict[str, Action] = {}
        self.add("jobs", self.jobs.follow, self.jobs.cancel)

    def add(self, page: str, *actions: Action) -> None:
        """Offer each function to scripts as `page/its_name`."""
        for action in actions:
            checked = validate_call(action)
            is_job = "progress" in inspect.signature(action).parameters
            self._actions[f"{page}/{action.__name__}"] = self._wrap(checked, is_job)

    async def endpoint(self, request: Request) -> Response:
        action = self._actions.get(request.path_params["name"])
        length = request.headers.get("content-length", "")
        if action is None:
            return Response("There is no such action.", 404)
        if not length.isdigit() or int(length) > LARGEST_REQUEST:
            return Response(f"A request may have {LARGEST_REQUEST:,} bytes at most.", 413)
        reply = await run_in_threadpool(_answer, action, await request.body())
        return Response(reply, media_type="application/json", headers={"Cache-Control": "no-store"})

    def _wrap(self, action: Action, is_job: bool) -> Action:
        def start(**arguments: object) -> object:
            if is_job:
                return {"job": self.jobs.start(lambda report: action(**arguments, progress=report))}
            value = action(**arguments)
            return {"later": self.jobs.start(value.work)} if isinstance(value, Later) else value

        return start


def _answer(action: Action, body: bytes) -> bytes:
    try:
        return to_json({"value": action(**_arguments(body))})
    except Exception as error:
        return json.dumps({"error": _describe(error)}).encode()


def _arguments(body: bytes) -> dict[str, object]:
    try:
        return dict(from_json(body))
    except (TypeError, ValueError) as error:
        raise InputError("The request could not be read: reload the page.") from error


def _describe(error: Exception) -> dict[str, str]:
    if isinstance(error, ValidationError):
        # A record that refuses a value has already put the reason in a writer's words.
        first = error.errors(include_input=False)[0]
        cause = first.get("ctx", {}).get("error")
        where = ".".join(map(str, first["loc"]))
        unusable = InputError(f"The value of {where} cannot be used ({first['msg']}).")
        error = cause if isinstance(cause, AssistantError) else unusable
    if isinstance(error, AssistantError):
        return {"kind": type(error).__name__, "message": str(error)}
    logger.error("An action failed.", exc_info=error)
    message = "The app met a fault of its own: your saved work is safe, and the terminal says more."
    return {"kind": "Fault", "message": message}
