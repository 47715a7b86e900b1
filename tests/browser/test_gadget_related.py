"""The offer of related items after a decision."""

import re

from playwright.sync_api import expect

from core.wikibase import Time
from tests.browser.curie import CURIE, NEW, OF_PIERRE, PIERRE, store_all
from tests.support.entities import item, prop


def test_a_decision_brings_an_offer_that_says_why(gadget, wiki, store, curie_on_wiki):
    pierre = item(PIERRE, "Pierre <b>Curie", P570=Time.of(1906), P26=CURIE)
    wiki.add(prop("P26", "spouse"), pierre)
    store_all(store, NEW, OF_PIERRE)
    gadget.open(CURIE)
    offer = gadget.panel.get_by_role("navigation")
    expect(offer).to_be_hidden()
    gadget.press(NEW, "Reject")
    expect(offer).to_contain_text("Pierre <b>Curie was married to Marie Curie.")
    offer.get_by_role("link", name="Pierre <b>Curie (1)").click()
    expect(gadget.tab).to_have_url(re.compile(f"{PIERRE}#wikiglean"))
    expect(gadget.card(OF_PIERRE)).to_be_attached()
