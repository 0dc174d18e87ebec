"""Links that owners hand out: to a copy of a board as it was, or to watch it as it is."""

import secrets
import time
from typing import Any, NamedTuple

from sqlalchemy import Engine, delete, insert, select, update

from ..formats import Pattern
from .errors import NotFound
from .packing import pack, unpack
from .quotas import Quotas
from .schema import boards, links

# No letters that look alike, as pupils copy these from a screen. Twelve make 59 bits.
_ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"
_TOKEN_LENGTH = 12

_OF_KEPT_BOARDS = links.join(
    boards, (links.c.board_id == boards.c.id) & boards.c.deleted_at.is_(None)
)


class Link(NamedTuple):
    token: str
    created_at: float
    is_live: bool


class Watched(NamedTuple):
    owner: str
    board_id: str
    revision: int


class Links:
    def __init__(self, engine: Engine, quotas: Quotas) -> None:
        self._engine, self._quotas = engine, quotas

    def create(self, owner: str, board_id: str, pattern: Pattern | None, view: str = "") -> str:
        """A link to copies of the pattern or, without one, to the live board."""
        token = "".join(secrets.choice(_ALPHABET) for _ in range(_TOKEN_LENGTH))
        row = {"token": token, "board_id": board_id, "created_at": time.time(), "view": view}
        data = pack(pattern) if pattern else None
        keep_board = (
            update(boards)
            .where(boards.c.id == board_id, boards.c.owner == owner)
            .values(changed=True)
        )
        with self._engine.begin() as connection:
            if not connection.execute(keep_board).rowcount:
                raise NotFound
            connection.execute(insert(links), row | {"data": data})
            self._quotas.check_links(connection, owner)
            self._quotas.check_bytes(connection, owner)
        return token

    def of_board(self, board_id: str) -> list[Link]:
        query = select(links.c.token, links.c.created_at, links.c.data.is_(None)).where(
            links.c.board_id == board_id
        )
        with self._engine.connect() as connection:
            return [
                Link(*row) for row in connection.execute(query.order_by(links.c.created_at.desc()))
            ]

    def revoke(self, board_id: str, token: str) -> None:
        with self._engine.begin() as connection:
            connection.execute(
                delete(links).where(links.c.board_id == board_id, links.c.token == token)
            )

    def shared(self, token: str) -> tuple[Pattern, str]:
        """The pattern and the view that a link hands out."""
        data, view = self._find(token, links.c.data.is_not(None), links.c.data, links.c.view)
        return unpack(data), view

    def watched(self, token: str) -> Watched:
        return Watched(
            *self._find(
                token, links.c.data.is_(None), boards.c.owner, boards.c.id, boards.c.revision
            )
        )

    def _find(self, token: str, kind: Any, *columns: Any) -> Any:
        query = select(*columns).select_from(_OF_KEPT_BOARDS).where(links.c.token == token, kind)
        with self._engine.connect() as connection:
            row = connection.execute(query).first()
        if not row:
            raise NotFound
        return row
