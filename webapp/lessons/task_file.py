"""Tasks as text: in a file for a colleague, and one at a time in the store.

docs/formats.md describes the format. Whatever a release has written must open in every later one.
"""

import json
from collections.abc import Iterable
from dataclasses import replace
from functools import cache
from typing import Any, TypeVar

from .. import budget
from ..charsets import text_of
from ..formats import Pattern, read_pattern, rle
from ..life import Board
from ..life.box import Box
from ..messages import OverQuota, Refusal, Text, TooLarge, Translations, printable
from .challenges import Challenge
from .ready import ready_lesson
from .tasks import MAX_TASKS, Task, checked

MAX_BYTES = 1_000_000

_FORMAT = "lifeboard-tasks"
_VERSION = 1

Record = dict[str, Any]
Value = TypeVar("Value")


def write(tasks: Iterable[Task]) -> bytes:
    content = {"format": _FORMAT, "version": _VERSION, "tasks": list(map(to_record, tasks))}
    return json.dumps(content, ensure_ascii=False, indent=2).encode() + b"\n"


def read(data: bytes) -> list[Task]:
    if len(data) > MAX_BYTES:
        raise TooLarge("A task file can be up to %(most)s MB.", most=MAX_BYTES // 10**6)
    content = _json(data)
    if not isinstance(content, dict) or content.get("format") != _FORMAT:
        raise Refusal("This is not a task file, or it is damaged. Choose one that a class saved.")
    if _field(content, "version", int) > _VERSION:
        raise Refusal("This task file is from a newer Lifeboard. Update this one to open it.")
    if not (records := _field(content, "tasks", list)):
        raise Refusal("There are no tasks in this file.")
    if len(records) > MAX_TASKS:
        raise TooLarge("A class can have up to %(most)s tasks.", most=MAX_TASKS)
    return [_numbered(number, record) for number, record in enumerate(records, 1)]


def _json(data: bytes) -> object:
    """Parse a task file, returning None for another kind of file and refusing a damaged one."""
    try:
        return json.loads(text_of(data))
    except json.JSONDecodeError as error:
        if _FORMAT in error.doc:
            line = str(error.lineno)
            raise Refusal("The task file is damaged at line %(line)s.", line=line) from None
    except (ValueError, RecursionError):  # too long a number, or too deep a list
        pass
    return None


def _numbered(number: int, record: object) -> Task:
    budget.tick()
    try:
        return checked(from_record(record if isinstance(record, dict) else {}))
    except OverQuota:  # the budget's
        raise
    except Refusal as refusal:
        problem = refusal.message
        raise Refusal("Task %(number)s: %(problem)s", number=number, problem=problem) from None


def to_record(task: Task) -> Record:
    if task.lesson:
        return {"lesson": task.lesson}
    challenge = task.challenge
    record = {
        "title": str(task.title),
        "instructions": str(task.instructions),
        "translations": _translations(task),
        "goal": challenge.goal,
        "number": challenge.number,
        "most_cells": challenge.most_cells,
        "area": challenge.area and list(challenge.area),
        "varies": task.varies,
        "size": list(task.window[2:]),
        "board": board_text(task.board),
    }
    return {name: value for name, value in record.items() if value}


def _translations(task: Task) -> dict[str, dict[str, str]]:
    """Return the title and instructions in languages besides English, if there are any."""
    texts = {"title": task.title, "instructions": task.instructions}
    return {
        name: {code: words for code, words in text.by_language.items() if code != "en"}
        for name, text in texts.items()
        if isinstance(text, Translations)
    }


def from_record(record: Record) -> Task:
    if "lesson" in record:
        return Task.of_lesson(_field(record, "lesson", str))
    challenge = Challenge(
        _field(record, "goal", str),
        _field(record, "number", int, 0),
        _field(record, "most_cells", int) if "most_cells" in record else None,
        Box(*_numbers(record, "area", [0, 0, 1, 1])) if "area" in record else None,
    )
    return Task(
        _translated(record, "title", printable(_field(record, "title", str))),
        _translated(record, "instructions", _field(record, "instructions", str, "")),
        challenge,
        board_of(_field(record, "board", str)),
        Box(0, 0, *_numbers(record, "size", [1, 1])),
        _field(record, "varies", bool, False),
    )


def _translated(record: Record, name: str, english: str) -> Text:
    others = _field(_field(record, "translations", dict, {}), name, dict, {})
    if not others:
        return as_text(english)
    texts = {printable(code): _field(others, code, str) for code in others} | {"en": english}
    return Translations({code: str(as_text(text)) for code, text in texts.items()})


def board_text(board: Board) -> str:
    """Write a board as RLE, with its position, its edges and any rule file that it needs."""
    return rle.write(Pattern(board)).decode()


def board_of(text: str) -> Board:
    return replace(read_pattern(text.encode(errors="replace")).board, generation=0)


def as_text(typed: str) -> Text:
    """Clean typed text. The ready lesson's own words become messages, and so are translated."""
    text = "\n".join(map(printable, typed.splitlines())).strip()
    return _ready_texts().get(text, text)


@cache
def _ready_texts() -> dict[str, Text]:
    return {str(text): text for task in ready_lesson() for text in (task.title, task.instructions)}


def _field(record: Record, name: str, kind: type[Value], default: Value | None = None) -> Value:
    value = record.get(name, default)
    if type(value) is not kind:
        raise _wrong(name)
    return value


def _numbers(record: Record, name: str, least: list[int]) -> list[int]:
    numbers = _field(record, name, list)
    if len(numbers) != len(least) or any(
        type(number) is not int or number < bound
        for number, bound in zip(numbers, least, strict=True)
    ):
        raise _wrong(name)
    return numbers


def _wrong(name: str) -> Refusal:
    return Refusal("The field “%(name)s” is missing or cannot be read.", name=name)
