"""Prints the text of each Word file in a folder, with all changes accepted and all rejected.

It runs under the system's Python, which has LibreOffice's `uno`.
"""

import json
import secrets
import subprocess
import sys
import time
from pathlib import Path

import uno
from com.sun.star.beans import PropertyValue
from com.sun.star.connection import NoConnectException


def connected(connection):
    local = uno.getComponentContext()
    resolver = local.ServiceManager.createInstance("com.sun.star.bridge.UnoUrlResolver")
    for _ in range(600):
        try:
            return resolver.resolve(f"uno:{connection}StarOffice.ComponentContext").ServiceManager
        except NoConnectException:
            time.sleep(0.2)
    raise TimeoutError("LibreOffice did not start.")


def reviewed(services, path, verdict):
    desktop = services.createInstance("com.sun.star.frame.Desktop")
    hidden = PropertyValue(Name="Hidden", Value=True)
    document = desktop.loadComponentFromURL(path.as_uri(), "_blank", 0, (hidden,))
    services.createInstance("com.sun.star.frame.DispatchHelper").executeDispatch(
        document.CurrentController.Frame, f".uno:{verdict}AllTrackedChanges", "", 0, ()
    )
    text = document.Text.String
    document.close(True)
    return text


def main(folder):
    connection = f"pipe,name=review{secrets.token_hex(8)};urp;"
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", f"--accept={connection}"]
    with subprocess.Popen(command, stdout=sys.stderr):
        services = connected(connection)
        try:
            texts = {
                path.stem: [reviewed(services, path, verdict) for verdict in ("Accept", "Reject")]
                for path in folder.glob("*.docx")
            }
        finally:
            services.createInstance("com.sun.star.frame.Desktop").terminate()
    print(json.dumps(texts))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
