"""Turning cells into colours and pixels, for the page and for exported pictures."""
