"""The manual matches the program."""

import re
import shlex
import subprocess
import sys

import pytest

from bench.data import CHECKOUT
from bot.cli import main
from core.suggestions.model import Reason

README = CHECKOUT / "README.md"
PAGES = [README, *sorted(CHECKOUT.glob("docs/*.md"))]


def code_blocks(page, language):
    return re.findall(rf"^```(?:{language})\n(.*?)^```", page.read_text(), re.M | re.S)


@pytest.mark.parametrize("name", main.commands)
def test_every_command_is_in_the_readme_and_takes_offline(name):
    assert f"`{name}`" in README.read_text()
    assert "offline" in {parameter.name for parameter in main.commands[name].params}


def test_the_readme_leads_to_every_page():
    assert set(re.findall(r"\(docs/([\w-]+\.md)", README.read_text())) == {
        p.name for p in PAGES[1:]
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_example_commands_exist(page):
    for target in re.findall(r"\]\((?!https?:|#)([\w./-]+)", page.read_text()):
        assert (page.parent / target).exists(), target
    for block in code_blocks(page, "sh|console"):
        for line in re.findall(r"^(?:\$ )?wikiglean ([^|\n]+)", block.replace("\\\n", ""), re.M):
            name, *words = shlex.split(line, comments=True)
            known = {flag for parameter in main.commands[name].params for flag in parameter.opts}
            assert {word for word in words if word.startswith("--")} <= known | {"--help"}, line


def test_every_reason_for_a_drop_is_explained():
    text = (CHECKOUT / "docs" / "suggestions.md").read_text()
    assert [reason for reason in Reason if f"| `{reason}` |" not in text] == []


def test_the_library_example_prints_what_it_says(tmp_path):
    (tmp_path / "docs").symlink_to(CHECKOUT / "docs")
    page = CHECKOUT / "docs" / "library.md"
    program = "\n".join(code_blocks(page, "python"))
    printed = subprocess.check_output([sys.executable, "-c", program], cwd=tmp_path, text=True)
    assert printed == "".join(code_blocks(page, "text"))


def test_help_loads_no_heavy_library():
    program = "import sys, bot.cli; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    heavy = {"flask", "lxml", "networkx", "numpy", "pywikibot", "requests", "rich", "sqlite_utils"}
    assert heavy.isdisjoint(loaded)
