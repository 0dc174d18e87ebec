"""Decide what a page shows of a board: the view, the frames and the speed of Play."""
