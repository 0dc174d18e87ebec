"""The engines for two-state rules, which keep 64 cells in a word."""
