"""Boards and their history, in SQLite or PostgreSQL."""
