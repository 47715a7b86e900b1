"""`wikiglean related`"""

import json
import shutil

import pytest
from huggingface_hub import constants

from bot.related.models import DEFAULT_MODEL
from core.kb.build import build_index
from tests.support.encoders import write_encoder
from tests.support.entities import dump_text
from tests.support.painters import ANN, BEN, ENTITIES

TEXTS = {
    1: "Ann Abbot shows her oils. Abbot paints harbours, says Ann Abbot.",
    2: "Ben Birch fires clay. Birch likes kilns, and Birch sells pots.",
    "three": "Storms flood the harbours.",
}
RSS = """<?xml version="1.0" encoding="ISO-8859-1"?><rss version="2.0"><channel>
<item><guid>a</guid><title>Café</title><description>&lt;p>Hot &lt;b>lava&lt;/b></description></item>
<item><guid>b</guid><title>Café</title><description>Cold lava</description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom">
<entry><id>a</id><title>Café</title><content type="html">&lt;p>Hot lava</content></entry>
<entry><link href="b"/><title>Café</title><summary>Cold lava</summary></entry></feed>"""


@pytest.fixture(autouse=True)
def hub_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(constants, "HF_HUB_CACHE", str(tmp_path / "hub"))
    return tmp_path / "hub"


@pytest.fixture
def lines(tmp_path):
    def write(texts):
        records = (json.dumps({"id": key, "text": text}) for key, text in texts.items())
        (path := tmp_path / "texts.jsonl").write_text("\n".join(records))
        return path

    return write


@pytest.fixture
def index(tmp_path):
    (dump := tmp_path / "dump.json").write_text(dump_text(*ENTITIES))
    build_index([dump], tmp_path / "index.sqlite")
    return tmp_path / "index.sqlite"


def related(wikiglean, *arguments):
    result = wikiglean("related", "--offline", "--json", *arguments)
    assert result.exit_code == 0, result.stderr
    records = map(json.loads, result.stdout.splitlines())
    return {record["id"]: record["related"] for record in records}, result.stderr


def test_a_reason_comes_with_its_statement(wikiglean, lines, index):
    found, _ = related(wikiglean, lines(TEXTS), "--kb", index, "--top", 1, "--for", 2)
    assert found == {
        2: [
            {
                "id": 1,
                "score": pytest.approx(0.25),
                "explanation": "Ann Abbot was married to Ben Birch. Read more about Ann Abbot.",
                "basis": "statement",
                "item": ANN,
                "statements": [{"item": ANN, "property": "P26", "value": BEN}],
            }
        ]
    }


def test_with_no_index_and_no_model_it_works_and_says_so(wikiglean, lines):
    result = wikiglean("related", "--offline", lines(TEXTS))
    assert result.stdout.count("Both use these words: harbours.") == 2
    assert result.stdout.count("Nothing is related.") == 1
    assert "No sentence encoder" in result.stderr
    assert "Compared by words and no items, for lack of an index" in result.stderr


@pytest.mark.parametrize(("name", "feed"), [("n.rss", RSS), ("n.xml", RSS), ("feed", ATOM)])
def test_a_feed_is_read(wikiglean, tmp_path, name, feed):
    (tmp_path / name).write_bytes(feed.encode("latin-1" if feed is RSS else "utf-8"))
    found, _ = related(wikiglean, tmp_path / name)
    assert [(each["id"], each["explanation"]) for each in found["a"]] == [
        ("b", "Both use these words: Café, lava.")
    ]


def test_a_folder_of_saved_pages_is_read_past_a_bad_one(wikiglean, tmp_path, index):
    (folder := tmp_path / "saved").mkdir()
    (folder / "Ann Abbot.wiki").write_text("She painted.")
    (folder / "empty.html").write_text("")
    (folder / "news.html").write_text(f"<title>Pots</title><body><p>{TEXTS[2]}</p>")
    found, told = related(wikiglean, folder, "--kb", index)
    assert [(each["id"], each["item"]) for each in found["Ann Abbot"]] == [
        (str(folder / "news.html"), BEN)
    ]
    assert "Skipped: empty.html" in told


def test_accents_match_however_they_are_encoded(wikiglean, lines):
    found, _ = related(wikiglean, lines({1: "cafe\u0301s", 2: "cafés"}))
    assert found[1][0]["explanation"] == "Both use these words: cafés."


def test_bad_empty_and_repeated_lines_are_skipped(wikiglean, lines):
    path = lines(TEXTS | {4: " ", "1": "again"})
    path.write_text(path.read_text() + "\n{")
    found, told = related(wikiglean, path)
    assert (list(found), told.count("Skipped")) == (list(TEXTS), 3)


def test_an_encoder_finds_what_words_miss(wikiglean, lines, tmp_path, hub_cache):
    model = write_encoder(tmp_path / "model", "ship boat", "cake")
    path = lines({1: "ship", 2: "cake", 3: "boat"})
    by_folder, _ = related(wikiglean, path, "--model", model)
    assert [(each["id"], each["explanation"]) for each in by_folder[1]] == [(3, None)]

    cached = hub_cache / f"models--{DEFAULT_MODEL.replace('/', '--')}"
    shutil.copytree(model, cached / "snapshots" / "main")
    by_default, told = related(wikiglean, path)
    assert (by_default, DEFAULT_MODEL in told) == (by_folder, True)
    assert related(wikiglean, path, "--no-model")[0][1] == []
    assert "knows only English" in related(wikiglean, path, "--lang", "it")[1]


@pytest.fixture
def hub(start_site, monkeypatch):
    site = start_site({})
    monkeypatch.setattr(site.RequestHandlerClass, "do_HEAD", site.RequestHandlerClass.do_GET, False)
    address = site.url + "/{repo_id}/resolve/{revision}/{filename}"
    monkeypatch.setattr(constants, "HUGGINGFACE_CO_URL_TEMPLATE", address)
    monkeypatch.setattr(constants, "ENDPOINT", site.url)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_TELEMETRY", True)
    monkeypatch.setattr(constants, "HF_HUB_DISABLE_IMPLICIT_TOKEN", True)
    return site


def test_the_encoder_is_downloaded_once_and_never_offline(wikiglean, lines, tmp_path, hub):
    path, model = lines(TEXTS), write_encoder(tmp_path / "model", "oils clay")
    related(wikiglean, path)
    assert hub.paths == []
    assert "could not be downloaded" in wikiglean("related", path).stderr

    for name in ("onnx/model_quantized.onnx", "tokenizer.json"):
        file = model / ("model.onnx" if name.startswith("onnx") else name)
        headers = {"X-Repo-Commit": "a" * 40, "ETag": file.stem}
        hub.pages[f"/{DEFAULT_MODEL}/resolve/main/{name}"] = (200, headers, file.read_bytes())
    assert f"words, {DEFAULT_MODEL}" in wikiglean("related", path).stderr
    hub.visits.clear()
    assert f"words, {DEFAULT_MODEL}" in wikiglean("related", path).stderr
    assert hub.paths == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--model", "some/model"], "--offline fetches no model"),
        (["--model", "/no/such/folder"], "folder"),
        (["--model", "."], "needs model.onnx"),
        (["--model", "broken"], "is no sentence encoder"),
        (["--for", "9"], "no article has the id or title '9'"),
        (["--kb", "none.sqlite"], "there is no index"),
        (["page.rss"], "is not an RSS or Atom feed"),
    ],
)
def test_a_mistake_is_one_line(wikiglean, lines, tmp_path, monkeypatch, arguments, cause):
    monkeypatch.chdir(tmp_path)
    (write_encoder(tmp_path / "broken", "a") / "model.onnx").write_text("not a model")
    (tmp_path / "page.rss").write_text("<html>Moved</html>")
    result = wikiglean("related", "--offline", lines(TEXTS), *arguments)
    assert (result.exit_code, result.stderr.count("\n")) == (1, 1)
    assert cause in result.stderr
