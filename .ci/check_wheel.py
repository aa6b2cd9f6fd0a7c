"""Use the installed package as a writer would: a rewrite, a prediction and the app's pages."""

import re
import subprocess
import sys
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import ner_lab
import pov_assistant

for package in (pov_assistant, ner_lab):
    assert Path(package.__file__).is_relative_to(Path.cwd()), f"{package} is not the wheel's"

for selector in ("ranker", "lstm", "coref-bert", "t5"):
    story = "I get up and leave."
    result = pov_assistant.rewrite(story, name="Mara", pronouns="she", selector=selector)
    assert result.text == "Mara gets up and leaves.", result.text

example = ner_lab.Example("Ysolde rode north.", [ner_lab.Span(0, 6, "character")])
[found] = ner_lab.Recognizer([example]).predict(["Ysolde slept."])
assert [(span.start, span.end) for span in found] == [(0, 6)], found

start = "from pov_assistant.cli import main; main(['--no-browser'])"
with subprocess.Popen([sys.executable, "-c", start], stderr=subprocess.PIPE, text=True) as app:
    try:
        address = next(m[0] for line in app.stderr if (m := re.search(r"http://[\d.:]+", line)))
        fetch = build_opener(ProxyHandler({})).open
        for path in ("/", "/page/rewrite/main.js", "/page/lab/main.js"):
            assert fetch(address + path, timeout=60).read()
        for action in ("story/sample", "lab/create_sample"):
            assert b'"value"' in fetch(f"{address}/actions/{action}", b"{}", timeout=60).read()
    finally:
        app.kill()
print("The wheel works.")
