"""Test the child process that compiles the kernels."""

import subprocess
import threading

from webapp.life.engines import warm_up


def test_the_compiling_process_imports_nothing_from_the_current_folder(tmp_path, monkeypatch):
    (tmp_path / "random.py").write_text("open('was-run', 'w').close()")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(warm_up, "CACHE_FOLDER", tmp_path / "empty")
    monkeypatch.setattr(warm_up, "exercise", lambda kind: None)
    monkeypatch.setattr(warm_up, "_prepared", {"none": threading.Event()})
    monkeypatch.setattr(warm_up.gc, "freeze", lambda: None)
    children, run = [], subprocess.run
    monkeypatch.setattr(subprocess, "run", lambda *args, **kw: children.append(run(*args, **kw)))
    warm_up._prepare("none")
    # There is no such kind, so the child stops after its imports and compiles nothing.
    assert b"KeyError: 'none'" in children[0].stderr
    assert not (tmp_path / "was-run").exists()
