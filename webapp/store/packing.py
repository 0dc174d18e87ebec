"""A pattern as stored bytes.

Format 1 is a zlib stream: one line of JSON, the leaves as little-endian 64-bit words, then
either each leaf's place or the quadtree's tables from the bottom up, as 32-bit integers.
"""

import json
import zlib
from dataclasses import astuple

import numpy as np

from ..formats import Pattern
from ..life import Board
from ..life.board import Edges
from ..life.cells import Cells, Tiles, Tree
from ..life.cells.leaves import SIDE
from ..life.cells.quadtree import Quadtree
from ..life.rule import Rule
from .errors import Damaged


def pack(pattern: Pattern) -> bytes:
    board, cells = pattern.board, pattern.board.cells
    tables = [cells.places] if isinstance(cells, Tiles) else cells.tree().tables
    header = {
        "format": 1,
        "name": pattern.name,
        "author": pattern.author,
        "comments": pattern.comments,
        "rule": str(board.rule),
        "edges": board.edges and astuple(board.edges),
        "generation": board.generation,
        "leaves": len(cells.leaves),
        "tables": None if isinstance(cells, Tiles) else [len(table) for table in tables],
    }
    arrays = [cells.leaves.astype("<u8"), *(table.astype("<i4") for table in tables)]
    parts = [json.dumps(header).encode(), b"\n", *(array.tobytes() for array in arrays)]
    return zlib.compress(b"".join(parts), 1)


def unpack(data: bytes) -> Pattern:
    try:
        line, _, arrays = zlib.decompress(data).partition(b"\n")
        header = json.loads(line)
        board = Board(
            _cells(arrays, header["leaves"], header["tables"]),
            Rule.parse(header["rule"]),
            header["edges"] and Edges(*header["edges"]),
            header["generation"],
        )
        return Pattern(board, header["name"], header["author"], tuple(header["comments"]))
    except (zlib.error, ValueError, KeyError, TypeError) as error:
        raise Damaged from error


def _cells(data: bytes, count: int, tables: list[int] | None) -> Cells:
    leaves = np.frombuffer(data, "<u8", count * SIDE).reshape(count, SIDE).astype(np.uint64)
    numbers = np.frombuffer(data[leaves.nbytes :], "<i4").astype(np.int64)
    if tables is None:
        return Tiles(numbers.reshape(count, 2), leaves)
    return Tree(Quadtree(leaves, tuple(np.split(numbers.reshape(-1, 4), np.cumsum(tables[:-1])))))
