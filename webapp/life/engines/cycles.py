"""Skipping whole periods of a board that has begun to repeat."""


class CycleDetector:
    """Brent's method: compare with a marked generation, and move the mark ever less often."""

    def __init__(self) -> None:
        self._since_snapshot, self._interval = 0, 1024
        self._period = 0

    def skippable(self, generations: int) -> int:
        """As many of them as are known to change nothing."""
        return generations - generations % self._period if self._period else 0

    @property
    def until_snapshot(self) -> int:
        return self._interval - self._since_snapshot

    def record(self, generations: int, matches_snapshot: bool) -> bool:
        """That many have passed. Returns whether to mark the present one."""
        self._since_snapshot += generations
        if matches_snapshot:
            self._period, self._since_snapshot = self._since_snapshot, 0
        elif not self.until_snapshot:
            self._since_snapshot, self._interval = 0, 2 * self._interval
            return True
        return False
