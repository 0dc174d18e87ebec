"""One generation of Conway's Life, computed inside the matrix that holds it."""

DEAD = 0
ALIVE = 1
BORN = 2  # dead now, alive in the next generation
DYING = 3  # alive now, dead in the next generation

Matrix = list[list[int]]


def game_of_life(matrix: Matrix) -> None:
    """Turn a matrix of 0 and 1 into its next generation, in place.

    Everything outside the matrix is dead. A ragged matrix, or one with any
    other value, raises ValueError and is left as it was.
    """
    check(matrix)

    # First pass: mark each change without hiding what the cell is now.
    for y, row in enumerate(matrix):
        for x, cell in enumerate(row):
            row[x] = marked(cell, live_neighbours(matrix, x, y))

    # Second pass: every neighbour has been counted, so the marks can go.
    for row in matrix:
        for x, cell in enumerate(row):
            row[x] = ALIVE if cell in (ALIVE, BORN) else DEAD


def marked(cell: int, neighbours: int) -> int:
    """The cell, or the mark of the change that awaits it."""
    if cell == DEAD and neighbours == 3:
        return BORN
    if cell == ALIVE and neighbours not in (2, 3):
        return DYING
    return cell


def live_neighbours(matrix: Matrix, x: int, y: int) -> int:
    """How many of the cells round (x, y) are alive now, marked or not."""
    count = 0
    for near_y in range(max(y - 1, 0), min(y + 2, len(matrix))):
        for near_x in range(max(x - 1, 0), min(x + 2, len(matrix[y]))):
            is_neighbour = (near_x, near_y) != (x, y)
            if is_neighbour and matrix[near_y][near_x] in (ALIVE, DYING):
                count += 1
    return count


def check(matrix: Matrix) -> None:
    """Raise ValueError unless the matrix is a rectangle of 0 and 1."""
    for y, row in enumerate(matrix):
        if len(row) != len(matrix[0]):
            raise ValueError(f"row {y} is not as long as row 0")
        for x, cell in enumerate(row):
            if cell not in (DEAD, ALIVE):
                raise ValueError(f"row {y}, column {x} holds {cell!r}, not 0 or 1")
