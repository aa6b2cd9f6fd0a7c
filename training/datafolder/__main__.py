"""Build the data folder from the corpora's own homes: python -m training.datafolder DATA"""

import argparse
import json
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from pov_assistant.errors import InputError
from training.datafolder import books, entities, gum, litbank
from training.datafolder.files import checksum, write
from training.datafolder.sources import Sources

PINS = Path(__file__).with_name("pins.json")
_DOWNLOADED = ("fewnerd", "multiconer2")


def _treebanks(sources: Sources, files: list[dict[str, str]]) -> Iterator[tuple[str, str]]:
    for file in files:
        yield f"treebanks/{file['file']}", sources.repository(file["source"]).blob(file["blob"])


PARTS: dict[str, Callable[[Sources, Any], Iterator[tuple[str, str]]]] = {
    "books": books.build,
    "litbank": litbank.build,
    "gum": gum.build,
    "treebanks": _treebanks,
    "crossner": entities.build_listed,
    "wnut17": entities.build_listed,
    "gum-entities": entities.build_listed,
    "multiconer2": entities.build_multiconer,
    "fewnerd": entities.build_few_nerd,
}


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m training.datafolder", description=__doc__)
    parser.add_argument("data", type=Path, metavar="DATA")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=list(PARTS))
    parser.add_argument(
        "--copy",
        action="append",
        default=[],
        metavar="NAME=FOLDER",
        help="a clone of the repository OWNER/NAME, or the download of fewnerd or multiconer2",
    )
    parser.add_argument("--host", default=Sources.host, help="a mirror, or a folder of clones")
    parser.add_argument("--pins", type=Path, default=PINS, help="other versions and checksums")
    args = parser.parse_args(argv)
    pins = json.loads(args.pins.read_text(encoding="utf-8"))
    named = {name: Path(folder) for name, _, folder in (c.partition("=") for c in args.copy)}
    for name, folder in named.items():
        if name not in _DOWNLOADED and f'"source": "{name}"' not in json.dumps(pins):
            parser.error(f"no corpus is called {name}: see the sources in {args.pins}.")
        if not folder.is_dir():
            parser.error(f"{folder} is not a folder: give the one that holds {name}.")
    sources = Sources(args.data / "clones", named, args.host)
    faults = sum(_build(part, sources, pins, args.data) for part in args.only)
    if faults:
        print(f"{faults} of the lines above differ or were not built.", file=sys.stderr)
    return 1 if faults else 0


def _build(part: str, sources: Sources, pins: dict[str, Any], data: Path) -> int:
    """Write one part, with a line for each file. Returns the number of faults."""
    faults = 0
    try:
        for name, text in PARTS[part](sources, pins.get(part)):
            write(data / name, text)
            if name not in pins["checksums"]:
                print(f"{name}: built, with no checksum to compare", flush=True)
            elif checksum(name, text) == pins["checksums"][name]:
                print(f"{name}: the same as ours", flush=True)
            else:
                print(f"{name}: DIFFERS from the file behind our weights and figures", flush=True)
                faults += 1
    except (InputError, OSError) as error:
        print(f"{part}: NOT BUILT: {error}", flush=True)
        faults += 1
    return faults


if __name__ == "__main__":
    sys.exit(main())
