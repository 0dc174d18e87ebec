"""Test splitting a zip archive or a forum's thread into its patterns."""

import pytest

from tests.boards import board_of
from tests.reference import GLIDER
from tests.rule_files import CRAWL, CRAWLER, zipped
from webapp.formats.archives import MAX_ENTRIES, File
from webapp.formats.gallery import Gallery
from webapp.life import advance
from webapp.messages import TooLarge

THREAD = """Re: Ships, where x = 1, y = 2 is the speed!
by ann » May 3rd
[code]#N Glider
x = 3, y = 3, rule = B3/S23
bo$2bo$
3o![/code]
Nice! Here is a replicator:
Code: Select all
x = 5, y = 5, rule = B36/S23
#C Really!
2b3o$bo2bo$o3bo$o2bo$3o!
#C [[ ZOOM 8 ]]
#C The next one's own comment
x = 2, y = 2
2o$2o!
Без заголовка:
```
3o$bo!
```
A beehive, xs6_696, again:
xs6_696
[code]
!Name: Two blinkers
OOO.

....
.OOO
[/code]
...
..
"""


def gallery_of(data):
    return Gallery.of([File("", data)])


def patterns(gallery):
    return [gallery.pattern(number) for number in range(len(gallery.items))]


@pytest.mark.parametrize(
    "saved",
    [
        str.encode,
        lambda text: text.replace("\n", "\r\n").encode("utf-16"),
        lambda text: text.replace("\n", "\n    ").replace("\n    \n", "\n\n").encode(),
    ],
)
def test_a_thread_gives_each_pattern_with_its_own_words(saved):
    gallery = gallery_of(saved(THREAD))
    read = patterns(gallery)
    assert [pattern.board.population for pattern in read] == [5, 12, 4, 4, 6, 6]
    assert [item.label for item in gallery.items] == [
        *("Glider", "Nice! Here is a replicator", "", "Без заголовка"),
        *("A beehive, xs6_696, again", "Two blinkers"),
    ]
    assert [pattern.comments for pattern in read[:3]] == [
        (),
        ("Really!", "[[ ZOOM 8 ]]"),
        ("The next one's own comment",),
    ]
    assert str(read[1].board.rule) == "B36/S23"
    assert read[5].board.cells.bounds.height == 4


@pytest.mark.parametrize("order", [1, -1])
def test_each_pattern_of_a_thread_has_the_nearest_version_of_its_rule(order):
    fading = CRAWL.replace("a,2", "a,0")
    posts = ["".join([f"[code]{rule}[/code]\n", CRAWLER][::order]) for rule in (CRAWL, fading)]
    read = patterns(gallery_of("\nTop\n\nRe: Crawl\nby bob\n\n".join(posts).encode()))
    assert [advance(pattern.board, 2).population for pattern in read] == [4, 2]


def test_a_zip_is_listed_by_name_and_shares_its_rules():
    files = {
        "README.txt": "Patterns",
        "Rules/Crawl.rule": CRAWL,
        "z/a.rle": CRAWLER,
        "b.cells": "!Name: Блок из четырёх клеток\nOO\nOO".encode("cp1251"),
        "Ant.rle": GLIDER,
    }
    gallery = gallery_of(zipped(files))
    assert [item.label for item in gallery.items] == ["Crawler", "Блок из четырёх клеток", "Ant"]
    assert gallery.pattern(0).board == board_of(CRAWL + CRAWLER)
    assert (gallery.search("CRAWL"), gallery.search("блок cells")) == ([0], [1])


def test_a_thread_has_a_limit():
    with pytest.raises(TooLarge, match="10,000 patterns"):
        gallery_of(b"x = 1, y = 1\no!\n" * (MAX_ENTRIES + 1))


def test_patterns_of_one_row_without_a_header():
    gallery = gallery_of(b"Three\n3o!\nFour\n4o!\nboo!\nFive\n5o!")
    assert [pattern.board.population for pattern in patterns(gallery)] == [3, 4, 5]


def test_one_row_may_lack_a_count_or_end_with_dead_cells():
    gallery = gallery_of(b"Three\n3o!\nTwo\nobo!\nFour\n4o2b!")
    assert [pattern.board.population for pattern in patterns(gallery)] == [3, 2, 4]


def test_a_collection_in_a_zip_gives_all_its_patterns():
    files = {"a.rle": GLIDER, "codes.txt": "xs4_33\nxp2_7", "one.txt": "Block\nOO\nOO"}
    assert [found.board.population for found in patterns(gallery_of(zipped(files)))] == [5, 4, 3, 4]
