import ast
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
BASE = {"errors", "limits", "records", "runtime"}
LAYERS = "lexicon grammar reading retelling pipeline manuscripts lab review history".split()
"""Each may import those before it."""
MAY_IMPORT = {
    "pov_assistant/records": {"errors", "records"},
    "pov_assistant/runtime": {"errors", "runtime"},
    **{
        f"pov_assistant/{layer}": BASE | set(LAYERS[: LAYERS.index(layer) + 1])
        for layer in ("grammar", "reading", "retelling", "manuscripts", "lab", "review", "history")
    },
    "ner_lab": {"runtime"},
}


def imports(folder):
    for path in sorted((ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from ((path, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((path, f"{node.module}.{alias.name}") for alias in node.names)


@pytest.mark.parametrize("folder", MAY_IMPORT)
def test_imports_point_one_way(folder):
    ours = [(path, name) for path, name in imports(folder) if name.startswith("pov_assistant.")]
    assert ours
    assert [(p.name, n) for p, n in ours if n.split(".")[1] not in MAY_IMPORT[folder]] == []


@pytest.mark.parametrize(
    ("library", "home"), [("gradio", "web"), ("sqlalchemy", "history"), ("training", "nowhere")]
)
def test_a_library_stays_in_its_folder(library, home):
    used = [*imports("pov_assistant"), *imports("ner_lab")]
    paths = [path.relative_to(ROOT) for path, name in used if name.split(".")[0] == library]
    assert [path for path in paths if home not in path.parts] == []


def test_importing_loads_no_model_library():
    code = "import sys, pov_assistant, pov_assistant.pipeline, ner_lab; print(*sys.modules)"
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"torch", "spacy", "gradio", "transformers"} & set(done.stdout.split())
