"""The `lifeboard identify` command, which says what each pattern file is."""

import json
from collections.abc import Iterator
from typing import Any

import click

from ..analysis import identify as analysis
from ..analysis.identify_result import Identity
from ..analysis.runner import finish
from ..analysis.statistics import Report, report, statistics
from ..library.naming import name_identity
from ..life import Board
from .files import read, rules_option, show_notes
from .paths import expanded

_MEASURES = ("heat", "volatility", "mod", "symmetry")


@click.command()
@click.argument("files", metavar="FILE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Write one JSON object a line.")
@click.option("--details", is_flag=True, help="Add lines for heat, symmetry, rules and more.")
@rules_option
def identify(files: tuple[str, ...], as_json: bool, details: bool) -> None:
    """Say what each pattern is, or what becomes of it."""
    refused = False
    for file in (path for typed in files for path in expanded(typed)):
        try:
            pattern = read(file)
        except click.ClickException as refusal:  # the other files still get their answers
            refusal.show()
            refused = True
            continue
        show_notes(file, pattern)
        found = finish(analysis.identify(pattern.board))
        facts = _facts(found, pattern.board)
        if as_json:
            measures = finish(statistics(pattern.board, found))
            facts |= {key: measures and getattr(measures, key) for key in _MEASURES}
            click.echo(json.dumps({"file": file, **facts}))
            continue
        click.echo(f"{file}: {_sentence(found, facts)}")
        for label, value in _details(finish(report(pattern.board, found))) if details else ():
            click.echo(f"  {label}: {value}")
    if refused:
        raise SystemExit(1)


def _facts(found: Identity, board: Board) -> dict[str, Any]:
    _, entry, named_census = name_identity(found, board)
    objects = [
        {"name": known and known.name.lower(), "apgcode": cycle.apgcode, "count": len(occurrences)}
        for known, cycle, occurrences in named_census.groups
    ]
    return {
        "name": entry and entry.name,
        "kind": found.kind,
        "period": found.period,
        "displacement": found.displacement,
        "apgcode": found.cycle and found.cycle.apgcode,
        "lifespan": None if found.had_ended else found.lifespan,
        "final_population": found.final and found.final.population,
        "final_period": found.final_period,
        "final_census": objects if found.final else None,
        "emits": objects if found.emits else None,
    }


def _sentence(found: Identity, facts: dict[str, Any]) -> str:
    if found.kind == "unknown":
        caveat = "; guns are not recognised under this rule or within these edges"
        return f"not found within {found.searched:,} generations" + caveat * found.overlooks_guns
    parts = [facts["name"], _outcome(found)]
    if power_law := found.power_law:
        span = f"between generations {power_law.first:,} and {power_law.last:,}"
        parts.append(f"exponent {power_law.exponent:g} as measured {span}")
    if (period := found.period or found.final_period or 1) > 1:
        parts.append(f"period {period:,}")
    if found.period and found.displacement and any(found.displacement):
        parts += [f"displacement {found.displacement}", f"speed {found.speed}"]
    if objects := facts["final_census"] or facts["emits"]:
        kinds = (f"unnamed {group[0].cycle.kind}" for group in found.objects.grouped())
        listed = " + ".join(
            f"{o['count']} x {o['name'] or o['apgcode'] or kind}"
            for o, kind in zip(objects, kinds, strict=True)
        )
        parts.append(f"{'leaves' if found.final else 'emits'} {listed}")
    if found.affected_by_edges:
        parts.append("because of the edges")
    return ", ".join(filter(None, [*parts, facts["apgcode"]]))


def _outcome(found: Identity) -> str:
    if found.had_ended:
        ended = "died" if found.kind == "dies" else "settled"
        return f"has already {ended} by generation {found.lifespan:,}"
    return found.kind + (f" at generation {found.lifespan:,}" if found.final else "")


def _details(drawn: Report) -> Iterator[tuple[str, object]]:
    if measures := drawn.statistics:
        yield "population", " to ".join(map(str, dict.fromkeys(measures.populations)))
        yield "bounding box", " x ".join(map(str, measures.size))
        for key in _MEASURES:
            if (value := getattr(measures, key)) is not None:
                yield key, round(value, 2) if isinstance(value, float) else value
    for family, least, most in drawn.rules:
        yield f"{family} rules", f"{least} to {most}"
    if drawn.periods:
        for period, cells in drawn.periods.cells.items():
            yield f"cells of period {period}", cells.population
    if (cycle := drawn.identity.cycle) and cycle.catagolue_url:
        yield "Catagolue", cycle.catagolue_url
