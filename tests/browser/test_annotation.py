"""The annotation page, and the whole way from it to a new frame's suggestions."""

from playwright.sync_api import expect

from core.crowd.jobs import Gold, Question, Role, Topic, Unit
from core.crowd.store import StoredJob
from tests.browser.driving import button
from tests.support import shipyards
from tests.support.annotation import add_job, unit
from tests.support.entities import dump_text

ARTICLE = """'''Kittiwake''' was a ship.

Kittiwake was launched at [[Westerby]] and sailed to [[Saltby]].

Kittiwake was launched for service at [[Kelmouth]].
"""


def answer_by_keyboard(tab):
    """As somebody who knows the truth. Says whether the unit turned out to be gold."""
    form = tab.locator(".wg-unit").element_handle()
    text, topic, rows = form.evaluate("""(form) => [
        form.querySelector('.wg-sentence').textContent,
        form.querySelector('h2').textContent,
        Array.from(form.querySelectorAll('.wg-phrase'), (row) => [
            row.ariaLabel,
            Object.fromEntries(Array.from(row.querySelectorAll('input'),
                (input) => [input.value, input.ariaKeyShortcuts])),
        ])]""")
    truth = (shipyards.WORK | shipyards.GOLD)[text] if "A ship" in topic else {}
    roles = {words: role for role, words in truth.items()}
    tab.keyboard.type("".join(keys[roles.get(words, "")] for words, keys in rows) + "\n")
    if text in shipyards.GOLD:
        expect(tab.get_by_text("you got it right")).to_be_visible()
        tab.keyboard.press("Enter")
    form.wait_for_element_state("hidden")
    tab.locator(".wg-unit, .wg-job").wait_for()
    return text in shipyards.GOLD


def test_annotation_teaches_a_new_frame(tab, serve, store_path, wikiglean, tmp_path):
    def succeed(*arguments):
        result = wikiglean(*arguments, "--offline")
        assert result.exit_code == 0, result.stderr
        return result.stdout

    inputs = shipyards.write_inputs(tmp_path)
    index, model = tmp_path / "index.sqlite", tmp_path / "ships.model"
    (tmp_path / "dump.json").write_text(dump_text(*shipyards.ENTITIES))
    succeed("index", tmp_path / "dump.json", "--kb", index)
    files, frames = ["--kb", index, "--db", store_path], ["--frames", tmp_path / "frames.toml"]
    (tmp_path / "Kittiwake.wiki").write_text(ARTICLE)
    run = ["run", tmp_path / "Kittiwake.wiki", "--title", "Kittiwake", "--readers", "prose"]
    run += [*frames, "--kb", index, "--workers", 1, "--min-confidence", 0.5]
    # The pattern alone takes Kelmouth (Q806) too.
    succeed(*run, "--db", tmp_path / "untrained.sqlite")
    assert "Q806" in succeed("export", "--min-confidence", 0, "--db", tmp_path / "untrained.sqlite")

    rules = ["--job", "ships", "--judgments", 1, "--seconds", 0]
    succeed("annotate", *inputs, *rules, *files)
    tab.goto(serve().url)
    tab.get_by_role("link", name="Annotate").click()
    tab.get_by_role("link", name="ships").click()
    button(tab, "Start").click()
    expect(tab.locator(".wg-roles")).to_contain_text("location of creation · usually: town")
    were_gold = []
    while tab.locator(".wg-unit").count():
        were_gold.append(answer_by_keyboard(tab))
    assert were_gold[:2] == [True, True]
    assert (were_gold.count(True), were_gold.count(False)) == (4, 2 * len(shipyards.WORK))
    expect(tab.locator("main")).to_contain_text("There is nothing more for you")

    (tmp_path / "labelled.jsonl").write_text(succeed("annotations", "ships", "--db", store_path))
    succeed("train", tmp_path / "labelled.jsonl", *frames, "--out", model)
    succeed(*run, "--model", model, "--db", store_path)
    tab.get_by_role("link", name="Queue").click()
    card = tab.locator(".wg-card")
    expect(card.locator(".wg-property")).to_contain_text("location of creation")
    expect(card.locator(".wg-value").first).to_have_text("Westerby")
    tab.keyboard.press("a")
    expect(tab.locator("main")).to_contain_text("No more suggestions here.")


def test_a_missed_quiz_is_explained_and_closes_the_job(browser_context, console, serve, store):
    add_job(store, gold=2, quiz=1)
    phone = browser_context.browser.new_context(
        viewport={"width": 360, "height": 640}, has_touch=True, is_mobile=True, locale="en"
    )
    with phone:
        phone.on("weberror", console.thrown)
        tab = phone.new_page()
        tab.goto(f"{serve().url}/annotate?job=births")
        button(tab, "Start").tap()
        tab.get_by_role("radiogroup", name="Ann").get_by_text("child").tap()
        button(tab, "Send").tap()
        expect(tab.get_by_text("for every phrase")).to_be_visible()
        assert "Because" not in tab.content()
        button(tab, "“None” for the rest").tap()
        assert tab.evaluate("document.documentElement.scrollWidth") == 360
        button(tab, "Send").tap()
        expect(tab.locator(".wg-feedback")).to_contain_text("you missed it. Because")
        expect(tab.locator(".wg-wrong bdi")).to_have_text(["None"])
        expect(tab.locator(".wg-right bdi")).to_have_text(["child", "place"])
        button(tab, "Next").click()  # a tap this soon would count as a double one
        expect(tab.locator("main")).to_contain_text("this job is closed to you")


def test_an_answer_that_is_too_quick_is_held_back(tab, serve, store):
    add_job(store, seconds=600)
    tab.goto(f"{serve().url}/annotate?job=births")
    button(tab, "Start").click()
    expect(tab.locator("mark")).to_have_text("Ann")
    tab.keyboard.press("0")
    expect(tab.locator("mark")).to_have_text("Rome")
    tab.keyboard.press("Backspace")
    expect(tab.locator("mark")).to_have_text("Ann")
    tab.keyboard.type("00\n")
    expect(tab.get_by_text("That was very quick")).to_be_visible()
    assert StoredJob(store.database, "births").standings() == {}


def test_a_second_tab_moves_on_without_judging_twice(tab, serve, store, console):
    console.expect("409")
    add_job(store, work=2)
    url, tabs = f"{serve().url}/annotate?job=births", [tab, tab.context.new_page()]
    for page in tabs:
        page.goto(url)
        button(page, "Start").click()
        expect(page.locator(".wg-sentence")).to_contain_text("(0)")
    for page in tabs:
        page.keyboard.type("n\n")
        expect(page.locator(".wg-sentence")).to_contain_text("(1)")
    assert StoredJob(store.database, "births").standing("local").judged == 1


def test_a_jobs_text_stays_text(tab, serve, store):
    markup = "<img src=x onerror=alert(1)>"
    questions = (Question((2, 2 + len(markup)), (markup,)),)
    gold = [
        Unit(f"🚢 {markup} b {n}", markup, (0, 1), questions, Gold((markup,), markup)) for n in "12"
    ]
    topics = {markup: Topic(markup, {markup: Role(markup, (markup,))}, ())}
    add_job(store, units=[unit(0), *gold], topics=topics, quiz=1)
    tab.goto(f"{serve().url}/annotate?job=births")
    tab.locator(".wg-annotation button").click()
    expect(tab.locator("mark")).to_have_text(markup)
    tab.keyboard.type("1\n")
    expect(tab.locator(".wg-feedback bdi")).to_have_text(markup)
    expect(tab.locator("main img")).to_have_count(0)
