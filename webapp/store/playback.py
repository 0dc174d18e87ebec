"""The stored state of Play or of a jump: which page is running the board, and how fast."""

from typing import Any, NamedTuple

from ..life.numbers import LARGEST
from ..viewing.playing import DEFAULT_SPEED, SPEEDS, Speed

SILENCE = 10  # seconds without a request, after which the page is taken to be gone


class Playback(NamedTuple):
    """Play is stored as a start, a speed and a time, so any process or watcher can continue it."""

    speed: Speed = DEFAULT_SPEED
    page: str = ""  # the one page that is playing or jumping
    start: int = 0  # the generation at which it began
    target: int | None = None  # of a jump
    seen_at: float | None = None  # when the page showed the stored generation; None if it rests
    until: int | None = None  # a generation at which the pattern asks Play to pause

    @classmethod
    def of_row(cls, row: Any) -> "Playback":
        target, until = row.target and int(row.target), row.until and int(row.until)
        return cls(SPEEDS[row.speed], row.page, int(row.start), target, row.seen_at, until)

    def columns(self) -> dict[str, object]:
        target = None if self.target is None else str(self.target)
        return self._asdict() | {
            "speed": self.speed.name,
            "start": str(self.start),
            "target": target,
            "until": self.until and str(self.until),
        }

    @property
    def last(self) -> int:
        """Return the generation at which this run of Play pauses, unless it settles first."""
        return min(self.until, LARGEST) if self.until and self.start < self.until else LARGEST

    def stopped(self) -> "Playback":
        return Playback(self.speed, until=self.until)

    def is_played_by(self, page: str) -> bool:
        return self.page == page and self.target is None

    def is_jumped_by(self, page: str) -> bool:
        return self.page == page and self.target is not None

    def reached(self, stored: int, now: float) -> int | None:
        """Estimate the generation that the playing page shows now, or None if none is playing."""
        if self.seen_at is None or now - self.seen_at > SILENCE:
            return None
        for _ in range(int((now - self.seen_at) * self.speed.pace)):
            stored = self.speed.after(stored, self.start)
        return min(stored, self.last)
