"""Keeps other sites away from the manuscript, and the page away from other sites."""

from pathlib import PurePosixPath

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from pov_assistant.web.listening import HOST

# Gradio also has routes that take uploads, read files and fetch addresses. None is reachable.
PAGES = ("/", "/config", "/theme.css", "/manifest.json", "/favicon.ico")
FOLDERS = ("/actions/", "/page/", "/assets/", "/static/", "/svelte/")

# Gradio compiles a component's script at run time, hence the two "unsafe" sources.
POLICY = (
    "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
    "style-src 'self' 'unsafe-inline'; frame-ancestors 'none'; form-action 'none'"
)
# Python takes these from the registry on Windows, where another program may have made them
# "text/plain". A browser then refuses the file.
_MEDIA_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".mjs": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
}


class Guard:
    """ASGI middleware. Gradio by itself answers any Host, and runs a POST from any Origin."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        suffix = "" if port == 80 else f":{port}"
        self.hosts = (HOST + suffix, "localhost" + suffix)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                media_type = _MEDIA_TYPES.get(PurePosixPath(scope["path"]).suffix)
                if media_type and message["status"] == 200:
                    headers["Content-Type"] = media_type
                if scope["path"].startswith("/page/"):
                    headers["Cache-Control"] = "no-cache"  # or an upgrade would run old scripts
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        await (refusal or self.app)(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope) -> PlainTextResponse | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        if host not in self.hosts or headers.get("origin", f"http://{host}") != f"http://{host}":
            return PlainTextResponse(f"This app answers only at http://{self.hosts[0]}.", 403)
        if scope["path"] not in PAGES and not scope["path"].startswith(FOLDERS):
            return PlainTextResponse("There is no such page.", 404)
        return None
