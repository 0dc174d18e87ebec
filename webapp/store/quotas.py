"""How much one visitor may keep."""

from typing import NamedTuple

from sqlalchemy import Connection, func, select

from ..life.messages import TooLarge
from .errors import OverQuota
from .schema import boards, links


class Quotas(NamedTuple):
    boards: int
    links: int
    megabytes: int

    def check_boards(self, connection: Connection, owner: str) -> None:
        query = select(func.count()).where(boards.c.owner == owner, boards.c.deleted_at.is_(None))
        if connection.execute(query).scalar_one() > self.boards:
            raise OverQuota(
                "You have reached the limit of boards, %(most)s. Delete one first.",
                most=self.boards,
            )

    def check_links(self, connection: Connection, owner: str) -> None:
        query = select(func.count()).select_from(links.join(boards)).where(boards.c.owner == owner)
        if connection.execute(query).scalar_one() > self.links:
            raise OverQuota(
                "You have reached the limit of links, %(most)s. Revoke one first.", most=self.links
            )

    def check_bytes(self, connection: Connection, owner: str) -> None:
        own = boards.c.owner == owner
        in_boards = select(func.sum(boards.c.size)).where(own)
        in_links = (
            select(func.sum(func.length(links.c.data))).select_from(links.join(boards)).where(own)
        )
        if (
            sum(connection.scalar(query) or 0 for query in (in_boards, in_links))
            > self.megabytes << 20
        ):
            raise TooLarge(
                "Your boards would take more than their %(most)s MB. Delete one for good first.",
                most=self.megabytes,
            )
