"""A small sample of a chapter's words, by which the start page knows it again after an edit."""

import heapq
import re
import zlib

SIZE = 24
_RUN = 4


def sketch(text: str) -> list[int]:
    """The smallest hashes of the runs of words. Texts that share more words share more of them."""
    words = re.findall(r"\w+", text.lower())
    runs = (" ".join(words[at : at + _RUN]) for at in range(max(len(words) - _RUN, 0) + 1))
    return heapq.nsmallest(SIZE, {zlib.crc32(run.encode()) for run in runs if run})
