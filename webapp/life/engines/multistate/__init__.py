"""The engine that keeps a byte for each cell, for more states, longer ranges and twisted edges."""
