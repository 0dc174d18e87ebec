"""Storage for classes: their codes, pupils, tasks and submissions."""
