"""Work out what a pattern is and what becomes of it, by running it.

Begin with `identify` (still life, oscillator, gun and so on), `census` (the objects on a board) and
`cell_fate` (why one cell lives or dies). `interactions` and `collisions` say what happens when two
patterns meet. They build on `shapes`, small patterns as sets, and `periodic_objects`.

A long analysis is a generator that yields its progress; `runner.finish` runs it to the end. An
analysis that may give up counts its work with `effort`, so its result never depends on the clock.
"""
