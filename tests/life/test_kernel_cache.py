import runpy
import shutil
from pathlib import Path

import pytest
from numba.core.errors import NumbaError

from webapp import life
from webapp.life.engines import compiler


def double(number):
    return 2 * number


@pytest.mark.parametrize("files", ["*.nbi", "*.nbc"])
@pytest.mark.parametrize("damage", [b"", bytes(100), b"\x80\x05junk"])
def test_a_damaged_cache_file_is_replaced(monkeypatch, tmp_path, files, damage):
    monkeypatch.setattr(compiler, "CACHE_FOLDER", tmp_path)
    compiler.kernel(double)(1)
    (file,) = tmp_path.rglob(files)
    file.write_bytes(damage)
    assert compiler.kernel(double)(2) == 4
    mended = compiler.kernel(double)
    assert (mended(3), sum(mended.stats.cache_hits.values())) == (6, 1)


def test_kernels_run_when_the_cache_can_be_neither_read_nor_written(monkeypatch, tmp_path):
    monkeypatch.setattr(compiler, "CACHE_FOLDER", tmp_path)
    compiler.kernel(double)(1)
    (index,) = tmp_path.rglob("*.nbi")
    index.unlink()
    index.mkdir()
    assert compiler.kernel(double)(2) == 4


@pytest.mark.parametrize(
    "file", ["cells/leaves.py", "rules/programs.py", "engines/bitwise/tiled.py"]
)
def test_a_change_anywhere_in_life_gives_kernels_a_new_folder(tmp_path, file):
    source = Path(life.__file__).parent
    copy = shutil.copytree(source, tmp_path / "life", ignore=shutil.ignore_patterns("__pycache__"))

    def folder():
        return runpy.run_path(str(copy / "engines/kernel_cache.py"))["CACHE_FOLDER"]

    before = folder()
    assert folder() == before
    (copy / file).write_text("SIDE = 32")
    assert folder() != before


def test_kernels_are_compiled_without_reference_counting(monkeypatch, tmp_path):
    monkeypatch.setattr(compiler, "CACHE_FOLDER", tmp_path)
    with pytest.raises(NumbaError, match="NRT"):  # allocating needs Numba's reference counts
        compiler.kernel(lambda: len([1, 2]))()
