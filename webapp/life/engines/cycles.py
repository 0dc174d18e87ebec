"""Detect that a board has become periodic, so that an engine can skip whole periods."""


class CycleDetector:
    """Finds a board's period by comparing it with ever rarer snapshots (Brent's algorithm)."""

    def __init__(self) -> None:
        self._since_snapshot, self._interval = 0, 1024
        self._period = 0

    def skippable(self, generations: int) -> int:
        """Return how many of these generations can be skipped as whole periods."""
        return generations - generations % self._period if self._period else 0

    @property
    def until_snapshot(self) -> int:
        return self._interval - self._since_snapshot

    def record(self, generations: int, matches_snapshot: bool) -> bool:
        """Record that some generations have passed. Return whether to take a new snapshot."""
        self._since_snapshot += generations
        if matches_snapshot:
            self._period, self._since_snapshot = self._since_snapshot, 0
        elif not self.until_snapshot:
            self._since_snapshot, self._interval = 0, 2 * self._interval
            return True
        return False
