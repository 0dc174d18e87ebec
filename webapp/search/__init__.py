"""Soup search, as in apgsearch: run many random soups and count the objects that they leave.

Begin with `batches.tally`, which runs some of the `soups` and returns a `Tally`. `splitting` cuts a
search into batches, which `workers` runs on this computer and `cluster` runs on Dask.
"""
