"""Start the web app from a checkout: `python app.py`."""

from pov_assistant.cli import main

if __name__ == "__main__":
    raise SystemExit(main())
