"""Groups that are held back, and the calibration plot."""

from playwright.sync_api import expect

from core.suggestions.model import State
from tests.browser.driving import button, card_of
from tests.support.lots import decide, lot, states


def test_rejections_skip_the_rest_of_a_column_until_it_is_released(tab, serve, store):
    rows, [other] = lot(store, 5), lot(store, 1, "P17", confidence=0.8)
    server = serve()
    tab.goto(server.url)
    for row in rows[:3]:
        expect(card_of(tab, row)).to_be_focused()
        tab.keyboard.press("r")
    expect(card_of(tab, other)).to_be_focused()

    tab.goto(f"{server.url}/held")
    tab.get_by_role("link", name="2", exact=True).click()
    expect(card_of(tab, rows[3])).to_be_focused()
    tab.keyboard.press("a")
    expect(card_of(tab, rows[4])).to_be_focused()
    tab.go_back()
    button(tab, "Release").click()
    expect(tab.locator("tbody")).to_contain_text("Back in the queue: 1")
    assert states(store, rows[4:]) == {"pending"}


def test_the_dashboard_plots_confidence_against_acceptance(tab, serve, store):
    rows = lot(store, 4, confidence=0.85)
    decide(store, rows[:3], State.APPROVED)
    decide(store, rows[3:])
    tab.goto(f"{serve().url}/dashboard")
    plot = tab.get_by_role("table", name="Confidence against acceptance: tables")
    expect(plot.locator("tbody tr")).to_have_text(["80% – 90%75%3 / 4"])
    expect(plot.locator(".wg-promise")).to_have_attribute(
        "style", "inset-inline-start: 85%; width: 0%;"
    )
