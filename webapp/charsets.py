"""Decode bytes to text, in whatever encoding an editor or an archiver saved them."""

import re
from typing import NamedTuple

import chardet


class CodePages(NamedTuple):
    """The encodings that a system used before Unicode."""

    russian: str
    western: str
    # One short word gives chardet little to go on, so its models of other Latin alphabets
    # count for the Western encoding too.
    other_latin: tuple[str, ...]


WINDOWS = CodePages("cp1251", "cp1252", ("cp1250", "cp1254"))
DOS = CodePages("cp866", "cp850", ("cp852", "cp857"))  # used for the names in a zip archive

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# ASCII words are left out of the sample, or a pattern's cells would outweigh its name.
_ASCII_WORDS = re.compile(rb"(?<!\S)(?:[\x1a\x1b!-~]++(?:\s++|\Z))++")
_SHORTEST_SAMPLE = 10  # bytes, below which chardet does not consider UTF-16


def text_of(data: bytes, pages: CodePages = WINDOWS) -> str:
    sample = _ASCII_WORDS.sub(b"", data).replace(b" ", b"\n")
    found = chardet.detect(
        sample * _SHORTEST_SAMPLE if len(sample) < _SHORTEST_SAMPLE else sample,
        include_encodings=[*_UNICODE, pages.russian, pages.western, *pages.other_latin],
        no_match_encoding=pages.russian,
        compat_names=False,
    )["encoding"]
    return data.decode(pages.western if found in pages.other_latin else found or "utf-8", "replace")
