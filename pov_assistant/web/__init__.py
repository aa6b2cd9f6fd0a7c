"""The pages. Gradio supplies the tabs; each tab is one component drawn by a script in static/."""


def serve(port: int | None = None, open_browser: bool = True) -> None:
    """Serve the pages on 127.0.0.1 until interrupted. Without `port`, a free one is taken."""
    # Gradio takes seconds to import, so a port in use or a damaged history is reported first.
    from pov_assistant.history.database import Database
    from pov_assistant.web.listening import listen

    with listen(port) as listener, Database() as database:
        from pov_assistant.web.server import run

        database.look_after()
        run(listener, database, open_browser=open_browser)
        database.look_after()
