from collections import Counter
from itertools import pairwise

import numpy as np
import pytest

from tests.boards import rectangle
from tests.rendering.test_palettes import contrast, luminance
from webapp.life import Board
from webapp.life.box import Box
from webapp.life.cells import from_points
from webapp.life.soup import soup
from webapp.rendering.dots import densities
from webapp.rendering.frame_history import FrameHistory
from webapp.rendering.looks import LOOKS, PLAIN_LOOK
from webapp.rendering.painting import paint

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISIONS = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def seen(shades, theme, vision):
    linear = (np.array([shade[theme] for shade in shades]) / 255) ** 2.2
    return list((linear @ np.transpose(VISIONS[vision])).clip(0, 1) ** (1 / 2.2) * 255)


@pytest.mark.parametrize("vision", VISIONS)
@pytest.mark.parametrize("theme", [0, 1])
@pytest.mark.parametrize("name", LOOKS)
def test_colours_hold_without_telling_hues_apart(name, theme, vision):
    dead, live = (seen(shades, theme, vision) for shades in (LOOKS[name].dead, LOOKS[name].live))
    assert min(contrast(cell, other) for cell in live for other in dead) >= 3
    for row in (live, [*dead[1:], dead[0]]):
        lightness = list(map(luminance, row))
        assert lightness in (sorted(lightness), sorted(lightness, reverse=True))
        assert all(contrast(*pair) > 1.09 for pair in pairwise(row))


@pytest.mark.parametrize("far", [0, 1 << 70])
@pytest.mark.parametrize("level", range(1, 9))
def test_density_follows_the_number_of_cells_in_a_dot(level, far):
    cells = soup(Box(-90, -70, 200, 150), 30, "a") | rectangle(Box(128, 0, 64, 64))
    cells = (cells | from_points([(300, -200)])).moved(far, -far)
    box = cells.bounds.coarsened(level).grown(1)
    counted = np.zeros((box.height, box.width), int)
    for (x, y), count in Counter((x >> level, y >> level) for x, y in cells).items():
        counted[y - box.y, x - box.x] = count
    dense = densities(cells, box, level)
    assert ((dense > 0) == (counted > 0)).all()
    pairs = sorted(set(zip(counted.flat, dense.flat, strict=True)))
    assert len(pairs) == len(set(counted.flat))
    assert [density for _, density in pairs] == sorted(density for _, density in pairs)
    assert len(set(dense.flat)) > 2


@pytest.mark.parametrize("theme", [0, 1])
@pytest.mark.parametrize("level", [1, 4, 7, 2000])
def test_a_lone_cell_shows_from_any_distance_but_fainter_than_a_full_dot(level, theme):
    cells = from_points([(0, 0)]) | rectangle(Box(2 << level, 0, 1 << level, 1 << level))
    numbers, palette, _ = paint([FrameHistory(Board(cells))], Box(0, 0, 3, 1), level, PLAIN_LOOK)
    lone, empty, full = (palette[theme][number] for number in numbers[0, 0])
    assert contrast(full, empty) > 2 * contrast(lone, empty) > 6
