"""When a write fails, the old file is still there."""

import os
import signal
import subprocess
import sys

import pytest
from install_kit import run
from support import ROOT

from boresight import BoresightError
from boresight._base import files
from boresight.board import Board

resource = pytest.importorskip("resource")

ROOM = 300  # bytes that a file may grow to
COMMANDS = {
    "a.board": "board generate 8 8 --out a.board --force",
    "a.svg": "gunnery X-W T/F 500 --out a.svg",
    "a.csv": "orbit --planet earth --out a.csv",
    "a.html": "replay game.json --out a.html",
    "a.toml": "new scenario a.toml --force",
}


def cramped(command, folder, on_overflow):
    """Run a command with so little room that its write fails, or kills it, part way through."""
    code = f"""if True:
        import resource, signal
        from boresight.cli import main
        signal.signal(signal.SIGXFSZ, signal.{on_overflow})
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, ({ROOM}, {ROOM}))
        main()
    """
    words = [sys.executable, "-B", "-c", code, *command.split()]
    return subprocess.run(words, cwd=folder, capture_output=True, text=True)


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "game.json").write_bytes((ROOT / "tests/cases/replay-1.json").read_bytes())
    return tmp_path


@pytest.mark.parametrize("name", COMMANDS)
def test_a_full_disk_keeps_the_old_file_and_leaves_no_other(folder, name):
    (folder / name).write_text("old")
    done = cramped(COMMANDS[name], folder, "SIG_IGN")
    assert done.returncode == 2
    assert f"{name}: cannot be written" in done.stderr
    assert (folder / name).read_text() == "old"
    assert {path.name for path in folder.iterdir()} == {name, "game.json"}


def test_a_writer_killed_mid_file_keeps_the_old_file(folder):
    (folder / "a.html").write_text("old")
    assert cramped(COMMANDS["a.html"], folder, "SIG_DFL").returncode == -signal.SIGXFSZ
    assert (folder / "a.html").read_text() == "old"


def test_ctrl_c_mid_file_leaves_no_draft(tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    (tmp_path / "a").write_text("old")
    monkeypatch.setattr(files.shutil, "copymode", interrupt)
    with pytest.raises(KeyboardInterrupt):
        files.write(tmp_path / "a", "new")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.skipif(os.geteuid() == 0, reason="nothing is read-only to root")
@pytest.mark.parametrize("locked", ["a.board", "."])
def test_what_is_read_only_is_not_replaced(tmp_path, locked):
    path = tmp_path / "a.board"
    if locked != ".":
        path.write_text("old")
    (tmp_path / locked).chmod(0o555)
    with pytest.raises(BoresightError, match="read-only"):
        Board(1, 1).save(path)


def test_a_pipe_is_not_replaced(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with pytest.raises(BoresightError, match="a device or a pipe"):
        Board(1, 1).save(tmp_path / "pipe")
    assert (tmp_path / "pipe").is_fifo()


def test_a_name_that_is_too_long_is_refused(tmp_path, capsys):
    code, _, err = run(capsys, "orbit", "--planet", "earth", "--out", tmp_path / f"{'a' * 300}.svg")
    assert code == 2
    assert "cannot be written" in err
