"""Write CSV that a spreadsheet opens with a double click, and in which text stays text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from babel import Locale
from babel.numbers import get_decimal_symbol

# The languages in which the spreadsheet may run, whatever the file's own.
_READERS = ("en", "ru")
_TRUTHS = {"true", "false", "истина", "ложь"}


def as_csv(rows: Iterable[Sequence[str | int]], language: str) -> bytes:
    """Write CSV for Excel: with a byte order mark, and semicolons where decimals use a comma."""
    separator = ";" if get_decimal_symbol(language) == "," else ","
    return "".join(separator.join(map(_field, row)) + "\r\n" for row in rows).encode("utf-8-sig")


def _field(value: str | int) -> str:
    """Write one field, quoting any text that holds either separator."""
    if isinstance(value, int):
        return str(value)
    text = f"'{value}" if _would_be_read(value) else value
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"\t\r\n]', text) else text


def _would_be_read(text: str) -> bool:
    """Return whether a spreadsheet might take the text for a formula, number, date or Boolean."""
    if not text[:1].isalpha():
        return bool(text)
    date = re.fullmatch(r"([^\W\d]{3,})\W*\d[\W\d]*", text.casefold())
    is_date = date and any(month.startswith(date[1]) for month in _months())
    return bool(is_date) or text.casefold() in _TRUTHS


@cache
def _months() -> set[str]:
    forms = (form for language in _READERS for form in Locale(language).months.values())
    return {month.casefold() for form in forms for month in form["wide"].values()}
