"""The manual is complete, and its examples run."""

import os
import re
import shlex
import shutil
import subprocess

import click
import pytest

import ssi
import ssi_cypher
import ssi_loader
from helpers import EXAMPLES, ROOT, SSI, Site
from ssi.methods.combined.weights import shipped_weights
from ssi_cli.main import ssi as main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
# These would take the shared server or its lexicon away from the other tests, which cover them.
DISRUPTIVE = ("ssi db stop", "ssi unload")
IN_A_PROJECT = ("ssi invite", "ssi status", "ssi correct")
"""They are run in a project, by tests/project and tests/web."""


def commands(command=main, path="ssi"):
    yield path, command
    if isinstance(command, click.Group):
        for name in command.list_commands(None):
            yield from commands(command.get_command(None, name), f"{path} {name}")


def examples_in_help():
    found = (re.findall(r"^ +(ssi .*)", command.help, re.MULTILINE) for _, command in commands())
    return [line for lines in found for line in lines]


def blocks(language):
    pattern = re.compile(f"^```{language}\n(.*?)^```", re.MULTILINE | re.DOTALL)
    pages = (page for page in PAGES if page.name != "project.md")
    return [block for page in pages for block in pattern.findall(page.read_text())]


def test_every_command_and_option_is_documented_with_an_example():
    manual = (ROOT / "docs" / "commands.md").read_text()
    for path, command in commands():
        assert f"`{path}" in manual
        assert re.search(f"Examples?:\n +{path}\\b", command.help), path
        options = (name for option in command.params for name in option.opts if name[:2] == "--")
        assert not [name for name in options if not re.search(f"{name}\\b", manual)]


def test_every_public_name_is_documented():
    manual = (ROOT / "docs" / "python.md").read_text()
    names = [*ssi.__all__, *ssi_cypher.__all__, *ssi_loader.__all__]
    assert not [name for name in names if f"`{name}" not in manual]


def test_links_lead_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), (page, target)


def test_the_method_names_each_weight_and_its_worked_dispute_has_the_real_figures(full):
    method = (ROOT / "docs" / "method.md").read_text()
    assert not [term for term in shipped_weights() if term not in method]
    stated = re.search(r"^\| Probability \| (\S+) \| (\S+) \|", method, re.MULTILINE).groups()
    result = ssi.adjudicate(ssi.read(EXAMPLES / "annotations.csv"), full)
    [trunk] = (decision for decision in result if decision.item.lemma == "trunk")
    assert [c.score for c in trunk.candidates] == pytest.approx(list(map(float, stated)), abs=0.01)


@pytest.fixture
def folder(wordnet, tmp_path, monkeypatch):
    shutil.copytree(EXAMPLES, tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", f"{SSI.parent}{os.pathsep}{os.environ['PATH']}")


def test_the_command_examples_run(folder):
    in_pages = (
        re.findall(r"^(?:\$ )?(?:uv run )?(ssi .*)", b, re.MULTILINE)
        for b in blocks("(?:sh|console)")
    )
    lines = dict.fromkeys([*examples_in_help(), *(line for found in in_pages for line in found)])
    assert len(lines) > 25
    for line in (line for line in lines if not line.startswith((*DISRUPTIVE, *IN_A_PROJECT))):
        if line.startswith(("ssi review", "ssi serve")):
            site = Site(*shlex.split(line, comments=True)[1:])
            assert site.http.get(site.url).ok
            site.kill()
        else:
            done = subprocess.run(
                ["bash", "-o", "pipefail", "-c", line], capture_output=True, text=True
            )
            assert done.returncode == 0, (line, done.stderr)


def test_the_python_and_cypher_examples_run(folder, wordnet, monkeypatch):
    server = ssi_loader.LocalServer()
    monkeypatch.setenv("NEO4J_URI", server.status().uri)
    monkeypatch.setenv("NEO4J_PASSWORD", server.auth[1])
    for block in blocks("cypher"):
        wordnet.database.write(block)
    names = {}
    for block in blocks("python"):
        exec(block, names)
    assert next(iter(names["result"])).sense.key == "bank%1:17:01::"
