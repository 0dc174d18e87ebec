"""Match search words against text in English or Russian, allowing for endings and synonyms."""

import re
from functools import lru_cache
from typing import NamedTuple

import snowballstemmer

# A text that contains a key is also found by that key's synonyms.
_SYNONYMS = {
    "планер": "глайдер",
    "ружь": "пушка ружей пушек",
    "статическ": "натюрморт устойчивая стабильная неподвижная",
    "осциллятор": "периодическая",
    "долгожител": "мафусаил",
    "паровоз": "паффер пуффер",
    "мигалка": "блинкер семафор",
    "улей": "ульи",
    "пожиратель": "едок итер",
    "размножител": "бридер",
    "отражател": "рефлектор зеркало",
    "машин": "компьютер вычисления",
    "пентамино": "пентомино",
    "гептамино": "гептомино",
    "конвей": "конуэй",
    "spaceship": "ship",
    "still life": "lives stable static",
    "reflector": "mirror",
    "machine": "computer calculator",
    "endless": "infinite",
    "buckingham": "dave",
}
_SHORTEST_STEM = 3  # letters. A shorter stem would begin too many other words.
# The Russian letters that look like p and c count as they do.
_PERIOD = re.compile(r"\b(?:[pр]|period |период\w* )([0-9]+)\b")
_SPEED = re.compile(r"\b1?([2-9]?)[cс] ?/ ?([0-9]+)\b")
_FIGURE = re.compile(r"p[0-9]+|[0-9]*c/[0-9]+|[0-9]+")
_WORD = re.compile(r"[0-9]*c/[0-9]+|\w+")
_FILLERS = {"a", "the", "of", "with", "by", "с", "со", "из", "speed", "скорость", "скоростью"}


class Query(NamedTuple):
    """The words searched for, each as its whole form and its stem. Either may match."""

    words: list[tuple[str, str]]

    @classmethod
    def parse(cls, text: str) -> "Query":
        words = _words(text)
        return cls([_forms(word) for word in [w for w in words if w not in _FILLERS] or words])

    def is_in(self, index: str) -> bool:
        return all(whole in index or stem in index for whole, stem in self.words)


def _forms(word: str) -> tuple[str, str]:
    """Return a word's whole form and stem. A figure must match exactly, so p3 is not in p30."""
    if _FIGURE.fullmatch(word):
        return f" {word} ", f" {word} "
    return word if len(word) > 3 else f" {word}", f" {_stem(word)}"


def indexed(text: str) -> str:
    """Prepare a text for searching, as its words and their synonyms, each between spaces."""
    words = " ".join(_words(text))
    return " ".join(["", words, *(more for word, more in _SYNONYMS.items() if word in words), ""])


def stems(text: str) -> str:
    """Return the stems of a text's words, which are the same for every form of a name."""
    return " ".join(map(_stem, _words(text)))


@lru_cache(4096)
def _stem(word: str) -> str:
    # A stemmer keeps state while it works, so threads cannot share one.
    stem = snowballstemmer.stemmer("english" if word.isascii() else "russian").stemWord(word)
    # Snowball may respell the end, as in "babi" for "baby", and that part would match nothing.
    while not word.startswith(stem):
        stem = stem[:-1]
    return word[: max(len(stem), _SHORTEST_STEM)]


def _words(text: str) -> list[str]:
    text = re.sub("['’]", "", text.casefold().replace("ё", "е").replace("_", " "))
    return _WORD.findall(_SPEED.sub(r"\1c/\2", _PERIOD.sub(r"p\1", text)))
