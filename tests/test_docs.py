"""Runs every example in the manual and in the docstrings."""

import doctest
import functools
import importlib
import pkgutil
import re
import runpy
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
    names = [each.name for each in found if not re.search("__main__|hook-", each.name)]
    modules = map(importlib.import_module, names)
    results = [doctest.testmod(module) for module in modules]
    assert sum(result.attempted for result in results) > 0
    assert not any(result.failed for result in results)


def test_the_api_reference_is_up_to_date():
    maker = runpy.run_path(str(ROOT / "docs/make_api.py"))
    assert maker["page"]() == maker["PAGE"].read_text("utf-8"), "run docs/make_api.py"


def test_each_of_the_originals_names_leads_somewhere():
    names = re.findall(r"`([a-z]+)\.([\w.]+)`", (ROOT / "docs/names.md").read_text("utf-8"))
    ours = [name for name in names if name[0] not in ("conicpath", "math", "scene")]
    assert len(ours) > 60
    for package, path in ours:
        *holders, last = path.split(".")
        holder = functools.reduce(getattr, holders, importlib.import_module(f"boresight.{package}"))
        assert hasattr(holder, last) or last in holder.__annotations__, path
