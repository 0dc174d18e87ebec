"""Helpers for all commands: reading files and options, and reporting refusals."""

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from ..formats import Pattern, read_pattern
from ..formats.decoding import MAX_BYTES
from ..life.rules.rulebook import FOLDER_VARIABLE
from ..messages import Refusal
from .paths import FOLDER


def _use_rules(context: click.Context, parameter: click.Parameter, folder: str | None) -> None:
    if folder:  # in the environment, where a server's threads find it too
        os.environ[FOLDER_VARIABLE] = folder


rules_option = click.option(
    "--rules",
    type=FOLDER,
    metavar="FOLDER",
    expose_value=False,
    callback=_use_rules,
    help="A folder of .rule files that patterns may name.",
)


def parsed_by(parse: Callable[[str], int]) -> Callable[[click.Context, click.Parameter, str], int]:
    """Make a Click callback that parses an option, and reports a refusal as wrong usage."""

    def callback(context: click.Context, parameter: click.Parameter, text: str) -> int:
        try:
            return parse(text)
        except Refusal as refusal:
            raise click.BadParameter(str(refusal)) from None

    return callback


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turn a refusal into one line on standard error and exit status 1."""
    try:
        yield
    except Refusal as refusal:
        raise click.ClickException(f"{subject}: {refusal}") from None
    except OSError as error:
        raise click.ClickException(f"{subject}: {error.strerror}") from None


def read(path: str) -> Pattern:
    with refusing(path), click.open_file(path, "rb") as file:
        return read_pattern(file.read(MAX_BYTES + 1))


def show_notes(path: str, pattern: Pattern) -> None:
    for note in pattern.notes:
        click.echo(f"Note: {path}: {note}", err=True)
