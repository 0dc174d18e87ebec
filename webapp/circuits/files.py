"""Export a circuit as a pattern whose comments say how to read it in another program."""

from collections.abc import Mapping, Sequence

from ..formats import Pattern
from .circuit import Circuit


def described(circuit: Circuit, texts: Sequence[str], values: Mapping[str, int]) -> Pattern:
    """Return the circuit at generation 0, with comments. `texts` are its formulas as typed."""
    comments = [", ".join(f"{name}={value:d}" for name, value in values.items())] if values else []
    for number, probe in enumerate(circuit.lamps, 1):
        formula = f"formula {number}" if len(texts) > 1 else "the formula"
        comments += (
            f"From generation {circuit.settled} on, the box x, y, width, height = {list(probe)}",
            f"holds a live cell exactly when {formula} is true.",
        )
    return Pattern(circuit.board(values), title(texts), comments=tuple(comments))


def title(texts: Sequence[str]) -> str:
    return " ".join("; ".join(texts).split())
