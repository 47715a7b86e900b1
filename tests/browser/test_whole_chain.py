"""From a footnote on the wiki, through the page that it cites, to a reference that is saved."""

from datetime import UTC, datetime

import pytest
from playwright.sync_api import expect

from bot.web.settings import WebSettings
from tests.browser.driving import Gadget, button
from tests.support.bridges import ENTITIES, PAGE, PAIRS, SENTENCE, article
from tests.support.citing import parts


@pytest.fixture
def site(wiki, start_site):
    site = start_site({"/alder": PAGE, "/birch": "<h1>Birch Bridge</h1>It crosses the River Brue."})
    wiki.add(*ENTITIES)
    titles = [title for pair in PAIRS for title in pair if title != "Birch Bridge"]
    wiki.save_pages(dict.fromkeys([*titles, "Q100", "Q101"], "Text"))
    wiki.save_page("Bridges of the vale", article(f"{site.url}/gone", f"{site.url}/alder"))
    wiki.save_page("Birch Bridge", f"Over the [[River Brue]].<ref>{site.url}/birch</ref>")
    return site


@pytest.fixture
def gadget(wiki, site, serve, gadget_port, tab):
    web = WebSettings(allowed_hosts=(site.host,), host_pace=0)
    driver = Gadget(tab, wiki, serve(wiki, web=web, port=gadget_port))
    driver.log_in("Editor")
    yield driver
    driver.forget()


def accept(gadget):
    button(gadget.panel, "Accept").click()
    gadget.panel.locator('[data-state="accepted"]').wait_for()


def test_a_footnote_becomes_a_saved_reference(wikiglean, wiki, site, gadget, store_path):
    local = ("--allow-host", site.host, "--host-pace", 0)
    wikiglean("run", "Bridges of the vale", "--db", store_path, *local, *wiki.options)
    gadget.open("Q100")
    expect(gadget.panel.locator("blockquote")).to_have_text(SENTENCE)
    expect(gadget.panel.locator("table mark")).to_have_text("River Anse")
    accept(gadget)
    [saved] = wiki.entity("Q100").statements["P177"]
    assert saved.value.id == "Q200"
    assert list(map(parts, saved.references)) == [
        {
            "P854": f"{site.url}/alder",
            "P1476": "Alder Bridge",
            "P813": datetime.now(UTC).date().isoformat(),
            "P1683": SENTENCE,
        }
    ]
    assert wiki.history("Q100")[-1]["user"] == "Editor"


def test_an_editor_asks_for_a_source_and_saves_it(wiki, site, gadget):
    gadget.visit("Q101")
    gadget.tab.locator("#t-wikiglean-sources a").dispatch_event("click")
    row = gadget.panel.locator(".wg-unsourced", has_text="River Brue")
    button(row, "Find a source").click()
    expect(row).to_contain_text("Found")
    accept(gadget)
    [saved] = wiki.entity("Q101").statements["P177"]
    assert [parts(reference)["P854"] for reference in saved.references] == [f"{site.url}/birch"]
