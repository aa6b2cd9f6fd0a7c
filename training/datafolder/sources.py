"""Read a corpus as it was at a pinned version, from its home or from a copy on this computer."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from pov_assistant.errors import InputError


@dataclass(frozen=True)
class Repository:
    """A Git repository. Files come from its history, whatever its working tree holds."""

    folder: Path
    commit: str = ""

    def read(self, path: str) -> str:
        return self.blob(f"{self.commit}:{path}")

    def blob(self, name: str) -> str:
        """A file's text, by its Git object name."""
        return self._ask("cat-file", "blob", name).replace("\r\n", "\n")

    def list(self, folder: str) -> list[str]:
        """The names of the files in a folder."""
        return self._ask("ls-tree", "-z", "--name-only", f"{self.commit}:{folder}").split("\0")[:-1]

    def _ask(self, *arguments: str) -> str:
        problem = f"{self.folder} lacks {arguments[-1]}: give a Git clone with its whole history"
        return _git(problem, "-C", str(self.folder), *arguments)


@dataclass(frozen=True)
class Sources:
    clones: Path
    """Where repositories are cloned to."""
    named: dict[str, Path]
    """Copies that the user gave, by the corpus's name."""
    host: str = "https://github.com"

    def repository(self, name: str, commit: str = "") -> Repository:
        """The repository `owner/name`, cloned unless there is a copy."""
        folder = self.named.get(name, self.clones / name)
        if name not in self.named and not folder.exists():
            address = f"{self.host}/{name}"
            problem = f"{address} could not be cloned: try again, or give --copy {name}=FOLDER"
            # Cover pictures are most of a book's repository.
            _git(problem, "clone", "--bare", "--filter=blob:limit=2m", "--", address, str(folder))
        return Repository(folder, commit)

    def download(self, name: str, home: str, path: str) -> str:
        """A file of a corpus that is in no repository of its makers'."""
        if name not in self.named:
            raise InputError(f"download it from {home}, unpack it, and give --copy {name}=FOLDER.")
        try:
            return (self.named[name] / path).read_text(encoding="utf-8-sig")
        except (OSError, UnicodeDecodeError) as error:
            raise InputError(f"{self.named[name] / path} cannot be read ({error}).") from error


def _git(problem: str, *arguments: str) -> str:
    try:
        return subprocess.run(["git", *arguments], capture_output=True, check=True).stdout.decode(
            "utf-8-sig"
        )
    except FileNotFoundError as error:
        raise InputError("Git is needed to read the corpora: install it.") from error
    except subprocess.CalledProcessError as error:
        said = " ".join(error.stderr.decode(errors="replace").split())
        raise InputError(f"{problem}. Git says: {said}") from error
