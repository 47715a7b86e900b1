"""The main job, as a user runs it on files."""

import bz2
import json
import random

import pytest

RASHOMON = "Q135465\tP57\tQ8006\tS143\tQ328"


@pytest.fixture
def films(sample):
    return (sample.folder / "pages" / "Classic_films.wiki").read_text()


@pytest.fixture
def exported(wikiglean, store_path):
    return lambda *options: wikiglean("export", "--db", store_path, *options).stdout.splitlines()


def dump(*texts):
    pages = (
        f"<page><title>Page {n}</title><ns>0</ns><revision><id>{n}</id>"
        f"<text>{text.replace('<', '&lt;')}</text></revision></page>"
        for n, text in enumerate(texts, 1)
    )
    return f'<mediawiki xml:lang="en">{"".join(pages)}</mediawiki>'


def test_the_demo_shows_the_whole_chain(wikiglean, sample, store_path, exported):
    saved = sample.folder / "web"
    assert wikiglean("run", *sample.options, "--saved-pages", saved, *sample.pages).exit_code == 0
    shown = wikiglean("show", "--db", store_path).stdout
    assert "Title: Rashomon | Director: [Akira Kurosawa]" in shown
    assert "“The Forth Bridge was opened on [4 March 1890].”" in shown
    lines = exported()
    assert RASHOMON in lines
    assert any(line.startswith('Q271830\tP57\tQ95143\tS854\t"https://films.') for line in lines)
    assert not any(line.startswith("Q24815") for line in lines)  # Citizen Kane has it all


def test_a_rerun_adds_nothing(wikiglean, sample, exported):
    wikiglean("run", *sample.options, *sample.pages)
    first = exported("--format", "jsonl")
    assert "Suggestions: 0;" in wikiglean("run", *sample.options, *sample.pages).stderr
    assert exported("--format", "jsonl") == first != []


def test_drops_and_names_without_an_item_can_be_listed(wikiglean, sample):
    wikiglean("run", *sample.options, *sample.pages)
    known = wikiglean("drops", *sample.options, "--reason", "known").stdout
    assert "Citizen Kane (Q24815) – director: Orson Welles" in known
    names = wikiglean("drops", *sample.options, "--new-items", "--json").stdout.splitlines()
    assert {json.loads(line)["name"] for line in names} == {"Tokyo Story", "Yasujirō Ozu"}


def test_a_permalink_needs_a_revision_from_the_input(wikiglean, sample, films, tmp_path, exported):
    (tmp_path / "pages.xml").write_text(dump(films))
    wikiglean("run", *sample.options, tmp_path / "pages.xml")
    permalink = '"https://en.wikipedia.org/w/index.php?title=Page_1&oldid=1"'
    assert f"{RASHOMON}\tS4656\t{permalink}" in exported()


def test_a_bad_page_is_skipped_and_counted(wikiglean, sample, films, tmp_path, exported):
    nested = "{|\n|" + "{{nowrap|" * 3000 + "}}" * 3000 + "\n|}"
    (tmp_path / "pages.xml").write_text(dump(nested, films))
    result = wikiglean("run", *sample.options, tmp_path / "pages.xml")
    assert result.exit_code == 0
    assert "Skipped: Page 1: " in result.stderr
    assert "Read 1 page, skipped 1." in result.stderr
    assert any(line.startswith(RASHOMON) for line in exported())


def test_a_truncated_dump_keeps_the_pages_before_the_cut(
    wikiglean, sample, films, tmp_path, exported
):
    noise = random.Random(0).randbytes(600_000).hex()
    packed = bz2.compress(dump(films, noise, noise, noise).encode(), compresslevel=1)
    (tmp_path / "pages.xml.bz2").write_bytes(packed[:-200_000])
    result = wikiglean("run", *sample.options, tmp_path / "pages.xml.bz2")
    assert result.exit_code == 1
    assert result.stderr.startswith(f"Error: {tmp_path / 'pages.xml.bz2'}")
    assert any(line.startswith(RASHOMON) for line in exported())


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.wiki"], "no such file"),
        (["A title"], "--offline"),
        (["photo.png"], "not a kind of file"),
        (["page.wiki", "--readers", "tea-leaves"], "no reader"),
        (["page.wiki", "--kb", "nothing.sqlite"], "wikiglean index"),
        (["page.wiki", "--kb", "photo.png"], "index"),
        (["page.wiki", "--min-confidence", "2"], "--min-confidence"),
    ],
)
def test_a_mistake_is_one_line(wikiglean, sample, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\r\n\x1a\n" * 40)
    (tmp_path / "page.wiki").write_text("Text.")
    result = wikiglean("run", *sample.options, *arguments)
    assert result.exit_code in (1, 2)
    (line,) = result.stderr.splitlines()
    assert cause in line


def test_page_text_cannot_drive_the_terminal(wikiglean, sample, films, tmp_path, store_path):
    (tmp_path / "page.wiki").write_text(films.replace("== Films", "== \x1b]0;x\x07\u202eFilms"))
    wikiglean("run", *sample.options, tmp_path / "page.wiki")
    shown = wikiglean("show", "--db", store_path, color=True).stdout
    assert "Films" in shown
    assert "\x1b]" not in shown
    assert "\u202e" not in shown
