"""Names in the encodings that Windows and its zip archives use."""

import pytest

from tests.reference import GLIDER
from tests.rule_files import zipped
from webapp.formats import read_pattern
from webapp.formats.archives import File
from webapp.formats.gallery import Gallery

WESTERN = """Jürgen Müller;José García;François Lefèvre;Søren Møller;Björn Åström;João;André;Gödel
    Café;Niño;Zoë;Größe;Núñez;Città;Château;Oscillateur à période 3"""
RUSSIAN = """Планер;Блок;Жёлудь;Улей;Ружьё Госпера;Иван Петров;Маша;ПЛАНЕР;Задание 1;Я;Шар;Мир
    R-пентамино;7Б класс"""
NAMES = [
    (name.strip(), encoding)
    for names, encoding in ((WESTERN, "cp1252"), (RUSSIAN, "cp1251"))
    for name in names.replace("\n", ";").split(";")
]
HEADER = "x = 3, y = 3, rule = B3/S23"


def labels(data):
    return [item.label for item in Gallery.of([File("", data)]).items]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_a_name_is_decoded_whatever_text_surrounds_it(name, encoding):
    comment = "#C The first known spaceship, and the one that is seen most often.\n"
    for text in (f"#N {name}\n{comment * n}{HEADER}\n{GLIDER}" for n in (0, 20)):
        assert read_pattern(text.encode(encoding)).name == name
        assert labels(zipped({"a.rle": text.encode(encoding), "b.rle": GLIDER})) == [name, "b"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("padding", ["", "a", "aa"])
def test_a_label_is_read_from_the_start_of_a_long_file(encoding, padding):
    text = f"#N Планер\n#C {padding}{'€' * 1500}\n{GLIDER}"
    assert labels(zipped({"a.rle": text.encode(encoding), "b.rle": GLIDER})) == ["Планер", "b"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("text", ["3o!", "OOO", "111", "#N Ряд\n3o!"])
def test_short_utf16_without_a_mark(text, encoding):
    assert read_pattern(text.encode(encoding)).board.population == 3


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        *((name, "cp866") for name in ("планер", "блок", "Ружьё Госпера", "улей 2", "ЖУК")),
        *((name, "utf-8") for name in ("планер", "Größe")),
        *((name, "cp437") for name in ("Größe", "planeur léger", "Niño")),
    ],
)
def test_a_name_in_a_zip_without_the_flag_for_utf8(name, encoding):
    raw = name.encode(encoding)
    placeholder = "Q" * len(raw)  # zipfile would set the flag for any other than ASCII
    data = zipped({f"dir/{placeholder}.rle": GLIDER, "ёж.rle": GLIDER})
    assert labels(data.replace(placeholder.encode(), raw)) == [name, "ёж"]
