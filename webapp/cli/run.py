"""The `lifeboard run` command, which advances a pattern and writes it in any format."""

import gzip
import json
import sys
from dataclasses import replace
from pathlib import PurePath

import click

from ..exports import EXPORTS
from ..formats import Pattern
from ..formats.decoding import MAX_BYTES
from ..formats.reading import Metadata
from ..life import Board, advance
from ..life.numbers import LARGEST, parse_count, past_largest
from ..life.rules import CONWAY, rulebook
from ..messages import Refusal
from .files import parsed_by, read, refusing, rules_option, show_notes
from .paths import FILE

_BAR_STEPS = 1000
_BY_EXTENSION = {export.suffix: name for name, export in EXPORTS.items()} | {"life": "life106"}
# These extensions are refused. Any other unknown extension gets RLE.
_NOT_WRITTEN = {
    "jpg",
    "jpeg",
    "webp",
    "bmp",
    "tif",
    "tiff",
    "mp4",
    "pdf",
    "zip",
    "xlsx",
    "tsv",
    "mcl",
}


@click.command()
@click.argument("file", type=FILE)
@click.option(
    "--generations",
    default="1",
    callback=parsed_by(parse_count),
    metavar="N",
    help='Such as 5206, 1e9 or "2^64".  [default: 1]',
)
@click.option("--rule", metavar="R", help="Run under this rule instead of the file's.")
@click.option(
    "--to",
    "format",
    type=click.Choice([*EXPORTS, "stats"]),
    help="[default: the format that the extension of OUT names, or else rle]",
)
@click.option(
    "-o",
    "--output",
    type=FILE,
    default="-",
    metavar="OUT",
    help="Write here instead of to standard output.",
)
@rules_option
def run(file: str, generations: int, rule: str | None, format: str | None, output: str) -> None:
    """Advance the pattern in FILE and write the result. "-" is standard input."""
    format = format or _format_of(output)
    pattern = read(file)
    with refusing(file):
        board = _with_rule(rule, pattern.board) if rule is not None else pattern.board
        result = replace(pattern, board=_advance_with_progress(board, generations))
        data = _stats(result) if format == "stats" else EXPORTS[format].write(result)
    with refusing(output), click.open_file(output, "wb") as destination:
        destination.write(gzip.compress(data) if output.lower().endswith(".gz") else data)
    show_notes(file, pattern)
    if format in EXPORTS and (warning := EXPORTS[format].warning(result.board)):
        click.echo(f"Note: {warning}", err=True)
    if format in EXPORTS and EXPORTS[format].is_text and len(data) > MAX_BYTES:
        click.echo(f"Note: Lifeboard cannot open a file of over {MAX_BYTES >> 20} MB.", err=True)


def _format_of(output: str) -> str:
    extension = PurePath(output.lower().removesuffix(".gz")).suffix[1:]
    if extension in _NOT_WRITTEN:
        raise click.BadParameter(
            f"A .{extension} file cannot be written. Use one of: "
            + ", ".join(f".{known}" for known in _BY_EXTENSION),
            param_hint="-o",
        )
    return _BY_EXTENSION.get(extension, "rle")


def _with_rule(rule: str, board: Board) -> Board:
    """Return the board under another rule, which may bring bounds of its own."""
    metadata = Metadata()
    with rulebook.including(board.rule):
        metadata.read_rule(rule)
    edges = metadata.edges or board.edges
    # The old rule may not suit the new edges, nor the new rule the old ones.
    placed = replace(board, rule=board.rule if board.rule.has_marks else CONWAY).with_edges(edges)
    ruled = placed.with_rule(metadata.rule)
    if ruled.population < board.population:
        raise Refusal(
            "The pattern does not fit. Live cells that would be cut off: %(lost)s.",
            lost=board.population - ruled.population,
        )
    if ruled.states != placed.states:
        click.echo(f"Note: States that {metadata.rule.notation} lacks were changed.", err=True)
    return ruled


def _advance_with_progress(board: Board, generations: int) -> Board:
    start, target = board.generation, board.generation + generations
    if target > LARGEST:
        raise past_largest()
    board = advance(board, generations, seconds=0.5)
    if board.generation == target:
        return board
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=_BAR_STEPS, file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:
        while board.generation < target:
            board = advance(board, target - board.generation, seconds=0.5)
            bar.label = f"Generation {board.generation:,}"
            bar.update((board.generation - start) * _BAR_STEPS // generations - bar.pos)
            bar.render_progress()
    return board


def _stats(pattern: Pattern) -> bytes:
    board = pattern.board
    stats = {
        "generation": board.generation,
        "population": board.population,
        "rule": str(board.rule),
        "bounding_box": board.cells.bounds,
    }
    return f"{json.dumps(stats)}\n".encode()
