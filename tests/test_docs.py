"""Runs every example in the manual and in the docstrings."""

import doctest
import importlib
import pkgutil
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
from support import ROOT

import boresight

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(\w+)\n(.*?)^```", re.MULTILINE | re.DOTALL)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_a_pages_examples_run_in_order_and_its_links_lead_somewhere(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for language, body in BLOCK.findall(text):
        if language == "pycon":
            examples = doctest.DocTestParser().get_doctest(body, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner().run(examples, clear_globs=False).failed
            names = examples.globs
        elif language == "console":
            for line in body.splitlines():
                command = [sys.executable, "-m", *shlex.split(line.removeprefix("$ "))]
                done = subprocess.run(command, capture_output=True, text=True)
                assert done.returncode == 0, (line, done.stderr)
        elif language != "sh":  # those are the make targets, which CI itself runs
            Path(re.match(r"# file: (\S+)", body)[1]).write_text(body, "utf-8")
    for link in re.findall(r"\]\(([^)#]+)", text):
        assert (page.parent / link).exists(), link


def test_docstring_examples():
    found = pkgutil.walk_packages(boresight.__path__, "boresight.")
    modules = [importlib.import_module(m.name) for m in found if not m.name.endswith("__main__")]
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)
