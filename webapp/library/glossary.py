"""The glossary of Life terms for newcomers, and its search."""

from typing import NamedTuple

from ..messages import Message
from .library import Translations
from .text_matching import Query, indexed


class Term(NamedTuple):
    name: Message
    meaning: Message
    example: str = ""  # an entry's id


TERMS = {
    "agar": Term(
        Message("Agar"),
        Message(
            "A pattern that tiles the whole plane and repeats in time, like the stripes that "
            "a spacefiller lays."
        ),
        "spacefiller",
    ),
    "ash": Term(
        Message("Ash"),
        Message("What is left when a soup has calmed down: mostly still lifes and blinkers."),
        "blockade",
    ),
    "breeder": Term(
        Message("Breeder"),
        Message("A pattern that makes guns or puffers, so that its growth keeps speeding up."),
        "breeder",
    ),
    "census": Term(
        Message("Census"), Message("A count of the separate objects on a board, by name.")
    ),
    "eater": Term(
        Message("Eater"),
        Message("A still life that destroys what hits it, then mends itself."),
        "eater-1",
    ),
    "garden-of-eden": Term(
        Message("Garden of Eden"),
        Message("A pattern that nothing turns into. It can only be drawn."),
    ),
    "generation": Term(
        Message("Generation"), Message("One tick of time, in which all cells change at once.")
    ),
    "gun": Term(
        Message("Gun"),
        Message("A pattern that stays in place and sends out spaceships for ever."),
        "gosper-gun",
    ),
    "methuselah": Term(
        Message("Methuselah"),
        Message("A few cells that take a long time to settle."),
        "r-pentomino",
    ),
    "oscillator": Term(
        Message("Oscillator"),
        Message("A pattern that changes, and comes back to the same cells in the same place."),
        "pulsar",
    ),
    "period": Term(
        Message("Period"),
        Message("How many generations a pattern takes to repeat. p30 means a period of 30."),
        "queen-bee-shuttle",
    ),
    "population": Term(Message("Population"), Message("The number of live cells.")),
    "puffer": Term(
        Message("Puffer"), Message("A pattern that travels and leaves a trail."), "puffer-train"
    ),
    "rake": Term(
        Message("Rake"), Message("A puffer whose trail is made of spaceships."), "space-rake"
    ),
    "reflector": Term(
        Message("Reflector"),
        Message("A pattern that turns a glider and is not harmed by it."),
        "snark",
    ),
    "rotor": Term(
        Message("Rotor and stator"),
        Message("The cells of an oscillator that change, and those that stay alive throughout."),
        "pinwheel",
    ),
    "soup": Term(Message("Soup"), Message("A start of random cells.")),
    "spaceship": Term(
        Message("Spaceship"),
        Message("A pattern that comes back to the same shape in another place."),
        "glider",
    ),
    "spark": Term(
        Message("Spark"),
        Message(
            "Cells that a pattern throws off and that die by themselves. They can nudge a "
            "neighbour."
        ),
        "fumarole",
    ),
    "speed": Term(
        Message("Speed of light, c"),
        Message(
            "One cell a generation, which nothing can exceed. A ship at 2c/5 moves two cells "
            "in five generations."
        ),
        "30p5h2v0",
    ),
    "still-life": Term(Message("Still life"), Message("A pattern that never changes."), "beehive"),
    "torus": Term(
        Message("Torus"),
        Message(
            "A board whose opposite edges are joined, so that what leaves one side enters the"
            " other."
        ),
    ),
    "wick": Term(
        Message("Wick"),
        Message("A line of repeating parts, which can be lengthened at one end or burnt from it."),
        "wickstretcher",
    ),
}


def look_up(query: str, translations: Translations) -> dict[str, Term]:
    """Return the terms whose names match the query, which needs at least three letters."""
    wanted = Query.parse(query)
    if len(query.strip()) < 3 or not wanted.words:
        return {}
    return {
        id: term
        for id, term in TERMS.items()
        if wanted.is_in(indexed(" ".join(translations(term.name.template))))
    }
