"""Puts the pages, their actions and the guard together, and serves them."""

import contextlib
import signal
import socket
import sys
import webbrowser
from threading import Thread

import gradio as gr
import uvicorn
from fastapi import FastAPI
from starlette.staticfiles import StaticFiles

from pov_assistant.history.database import Database
from pov_assistant.history.entries import Shelf
from pov_assistant.history.lab.projects import Projects
from pov_assistant.history.stories import Stories
from pov_assistant.web import shell
from pov_assistant.web.bridge import Bridge
from pov_assistant.web.guard import Guard
from pov_assistant.web.history_tab import HistoryTab
from pov_assistant.web.lab import lab_actions
from pov_assistant.web.story.adjusting import Adjusting
from pov_assistant.web.story.book import BookSettings
from pov_assistant.web.story.browsing import Browsing
from pov_assistant.web.story.choosing import Choosing
from pov_assistant.web.story.exporting import Exporting
from pov_assistant.web.story.looking_back import LookingBack
from pov_assistant.web.story.lost import LostList
from pov_assistant.web.story.preloading import warm_up
from pov_assistant.web.story.starting import Starting


def connect_pages(database: Database) -> Bridge:
    bridge, stories = Bridge(), Stories(database)
    for part in (
        Starting,
        Browsing,
        Choosing,
        Adjusting,
        LookingBack,
        BookSettings,
        LostList,
        Exporting,
    ):
        bridge.add("story", *part(stories).actions())
    bridge.add("story", warm_up)
    projects = Projects(database)
    bridge.add("lab", *lab_actions(projects, stories))
    shelves: dict[str, Shelf] = {"rewrite": stories, "lab": projects}
    bridge.add("history", *HistoryTab(database, shelves).actions())
    return bridge


def build(bridge: Bridge, host: str, port: int) -> Guard:
    app = FastAPI(openapi_url=None)
    app.add_route("/actions/{name:path}", bridge.endpoint, methods=["POST"])
    app.mount("/page", StaticFiles(directory=shell.STATIC))
    gr.mount_gradio_app(
        app,
        shell.blocks(),
        "/",
        server_name=host,
        server_port=port,
        head=shell.head(),
        favicon_path=str(shell.STATIC / "shared" / "icon.svg"),
        # The themes' own fonts would be fetched from Google.
        theme=gr.themes.Base(font=["system-ui"], font_mono=["monospace"]),
        footer_links=[],
        run_history=False,
        enable_monitoring=False,
        mcp_server=False,
        ssr_mode=False,
    )
    return Guard(app, port)


def run(listener: socket.socket, database: Database, *, open_browser: bool) -> None:
    host, port = listener.getsockname()
    bridge = connect_pages(database)
    server = uvicorn.Server(uvicorn.Config(build(bridge, host, port), log_level="warning"))
    # Left to themselves, these end the process before the history is closed, and its log remains.
    for stop in (signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM)):
        if signal.getsignal(stop) is signal.SIG_DFL:  # nohup has SIGHUP ignored
            signal.signal(stop, lambda *_: setattr(server, "should_exit", True))
    address = f"http://{host}:{port}"
    print(f"pov-assistant is at {address} (Ctrl+C stops it).", file=sys.stderr, flush=True)
    if open_browser:
        # The socket is already listening, so the browser's request waits for the server.
        Thread(target=webbrowser.open, args=[address], daemon=True).start()
    try:
        with contextlib.suppress(KeyboardInterrupt):
            server.run([listener])
    finally:
        bridge.jobs.stop()
