"""Whatever a crawled page says stays text, and is never a link to a script."""

from msgspec.structs import replace
from playwright.sync_api import expect

from core.suggestions.model import Evidence, State, Support
from core.suggestions.store import Decision
from core.wikibase import Monolingual, Reference, Snak, String
from tests.browser.curie import CURIE, OF_PIERRE, store_all, suggest
from tests.browser.driving import card_of
from tests.support.entities import prop, statement

MARKUP = '</script><img src=x onerror="console.error(1)"> $1 $& {{subst:x}} &amp;'
SCRIPT = "javascript:console.error(1)"

EVIDENCE = Evidence(
    MARKUP,
    MARKUP,
    url=SCRIPT,
    group=MARKUP,
    headings=(MARKUP,),
    header=(MARKUP,),
    cells=(MARKUP,),
    value_column=0,
    passage=f"𝒜 {MARKUP}",
    marks=((2, 11),),
)
TITLE = Snak("P1476", Monolingual(MARKUP, "en"), "monolingualtext")
SUPPORT = Support(Reference((Snak("P854", String(SCRIPT), "url"), TITLE)), EVIDENCE, checked=True)
HOSTILE = replace(
    suggest(statement("P1545", SCRIPT, P1932=MARKUP), 0.9, SUPPORT),
    labels={CURIE: MARKUP, "P1545": MARKUP},
)


def assert_only_text(region):
    expect(region).to_contain_text(MARKUP)
    expect(region.locator("img, script, a:not([href^='http'])")).to_have_count(0)


def test_in_the_gadget(gadget, wiki, store, curie_on_wiki):
    wiki.add(prop("P1545", MARKUP, "string"))
    store_all(store, HOSTILE, name=MARKUP)
    gadget.open(CURIE)
    gadget.panel.get_by_text("Filters for the next item").click()
    assert_only_text(gadget.panel.get_by_label("Run"))
    assert_only_text(gadget.panel)
    expect(gadget.panel.locator("blockquote mark")).to_have_text("</script>")


def test_on_the_pages(tab, serve, store):
    decided = replace(HOSTILE, item=OF_PIERRE.item)
    store_all(store, HOSTILE, decided, name=MARKUP)
    store.decisions.record(Decision(decided.id, State.REJECTED, MARKUP, MARKUP))
    url = serve().url
    for path, suggestion in {"": HOSTILE, "tables": HOSTILE, "?state=rejected": decided}.items():
        tab.goto(f"{url}/{path}")
        card_of(tab, suggestion).wait_for()
        assert_only_text(tab.get_by_role("main"))
    tab.goto(f"{url}/dashboard")
    assert_only_text(tab.get_by_role("main"))
