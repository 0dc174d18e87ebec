"""Parse generation counts as people type them, such as 1e9 or 2^64."""

import re

from ..messages import Refusal, excerpt

# `advance` has no limit. Input has one, well inside what Python will turn into text.
MAX_DIGITS = 1000
LARGEST = 10**MAX_DIGITS


def parse_count(text: str) -> int:
    """Read ``5206``, ``1 000 000``, ``1,000,000``, ``1e9``, ``2.5e6`` or ``2^64``."""
    typed = "".join(text.lower().split()).replace("**", "^").replace("е", "e")
    if len(typed) > 2 * MAX_DIGITS:
        raise past_largest()
    if re.fullmatch(r"[0-9]+|[0-9]{1,3}([,_'][0-9]{3})+", typed):
        return _limited(int(re.sub("[^0-9]", "", typed)))
    if power := re.fullmatch(r"([0-9]+)\^([0-9]+)", typed):
        return _limited(_power(int(power[1]), int(power[2])))
    if scientific := re.fullmatch(r"([0-9]+)(?:[.,]([0-9]+))?e\+?([0-9]+)", typed):
        whole, fraction, exponent = scientific.groups("")
        if int(exponent) >= len(fraction):
            return _limited(int(whole + fraction) * _power(10, int(exponent) - len(fraction)))
    raise Refusal(
        "“%(text)s” is not a number of generations. Try 5206, 1 000 000, 1e9 or 2^64.",
        text=excerpt(text),
    )


def _power(base: int, exponent: int) -> int:
    if (base.bit_length() - 1) * exponent > LARGEST.bit_length():
        raise past_largest()
    return int(base**exponent)


def _limited(number: int) -> int:
    if number > LARGEST:
        raise past_largest()
    return number


def past_largest() -> Refusal:
    return Refusal("Generations are counted up to 10^%(digits)s.", digits=str(MAX_DIGITS))
