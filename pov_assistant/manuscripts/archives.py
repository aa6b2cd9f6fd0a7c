"""Opens the zip archives that Word, OpenDocument and EPUB files are, within the limits."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager

from pov_assistant import limits
from pov_assistant.errors import AssistantError, InputError

_ENCRYPTED = 0b1


@contextmanager
def refusing(damaged: InputError) -> Iterator[None]:
    """Raise `damaged` for any of the errors that zipfile, zlib and the parsers each have."""
    try:
        yield
    except (AssistantError, MemoryError):
        raise
    except Exception as error:
        raise damaged from error


def open_archive(data: bytes, name: str, markup: tuple[str, ...]) -> zipfile.ZipFile:
    """Refuse a file past the limits before parsing, which would take seconds and gigabytes.

    `markup` has the suffixes of the parts that will be parsed.
    """

    def limit(amount: int, most: int, words: str) -> None:
        if amount > most:
            raise InputError(f"{name} holds more than {words}: split it into smaller files.")

    archive = zipfile.ZipFile(io.BytesIO(data))
    files = archive.infolist()
    limit(len(files), limits.MOST_PARTS, f"{limits.MOST_PARTS:,} pictures and other parts")
    most = limits.LARGEST_UNPACKED
    limit(sum(file.file_size for file in files), most, f"{most // 10**6} MB when unpacked")
    files = [file for file in files if file.filename.lower().endswith(markup)]
    most = limits.LARGEST_XML
    limit(sum(f.file_size for f in files), most, f"{most // 10**6} MB of text and formatting")
    if any(file.flag_bits & _ENCRYPTED for file in files):
        raise locked(name)
    # This reads in small steps, so a file that understates its size fails here, cheaply.
    if archive.testzip() is not None:
        raise zipfile.BadZipFile
    tags = sum(archive.read(file).count(b"<") for file in files)
    limit(tags, limits.MOST_TAGS, f"{limits.MOST_TAGS:,} XML tags")
    return archive


def locked(name: str) -> InputError:
    return InputError(f"{name} is protected by a password: save it as .docx without one.")


def repacked(archive: zipfile.ZipFile, changed: dict[str, bytes]) -> bytes:
    """A copy of the archive with new content for some of its files."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as copy:
        for file in dict.fromkeys(archive.namelist()):
            copy.writestr(file, changed[file] if file in changed else archive.read(file))
    return data.getvalue()
