"""What a pattern is and does, found by running it."""
