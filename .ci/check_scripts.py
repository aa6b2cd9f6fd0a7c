"""Run eslint and `tsc --checkJs` on the pages' scripts, but for those in untyped-scripts.txt.

Run `npm install` first. To the type checker, whatever an untyped script exports is `any`.
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
TOOLS = ROOT / "node_modules/.bin"
EXPORT = re.compile(r"^export (?:async )?(?:function\*?|const|let|class) (\w+)", re.MULTILINE)
TSC = "--allowJs --checkJs --noEmit --strict --skipLibCheck --target esnext --module preserve"


def main() -> int:
    untyped = set((ROOT / ".ci/untyped-scripts.txt").read_text(encoding="utf-8").split())
    scripts = sorted(path.relative_to(ROOT).as_posix() for path in ROOT.glob("static/**/*.js"))
    typed = [name for name in scripts if name not in untyped]
    failed = subprocess.call([TOOLS / "eslint", "eslint.config.js", *typed], cwd=ROOT)
    if not typed:
        return failed
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(ROOT / "static", Path(scratch, "static"))
        for script in (Path(scratch, name) for name in scripts if name in untyped):
            names = EXPORT.findall(script.read_text(encoding="utf-8"))
            lines = [f"export const {name}: any;\n" for name in names]
            script.with_suffix(".d.ts").write_text("".join(lines) + "export {};\n", "utf-8")
        return subprocess.call([TOOLS / "tsc", *TSC.split(), *typed], cwd=scratch) or failed


if __name__ == "__main__":
    sys.exit(main())
