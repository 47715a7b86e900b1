"""What a person does with the gadget and the pages, for tests to call."""

import re

import requests

FORGET = """() => Object.keys(localStorage)
    .filter((key) => key.includes('wikiglean')).forEach((key) => localStorage.removeItem(key))"""


class Console:
    """The errors of every page of a test."""

    def __init__(self):
        self.errors, self.expected = [], [r"favicon\.ico"]

    def heard(self, message):
        if message.type == "error":
            self.errors.append(f"{message.text} ({message.location['url']})")
        # jQuery and ResourceLoader report what they catch as warnings.
        elif message.type == "warning" and "exception" in message.text.lower():
            self.errors.append(message.text)

    def thrown(self, report):
        self.errors.append(report.error.stack or report.error.message)

    def expect(self, *failures):
        """Chromium logs each request that fails; name its status or its network error."""
        self.expected += [f"^Failed to load resource: [^(]*{failure}" for failure in failures]

    def unexpected(self):
        return [e for e in self.errors if not any(re.search(p, e) for p in self.expected)]


def install_site_gadget(wiki, server):
    """As the install page says, so that ResourceLoader checks and minifies the script."""
    wiki.save_page("MediaWiki:Gadget-wikiglean.js", requests.get(f"{server.url}/gadget.js").text)
    definition = "* wikiglean[ResourceLoader|default]|wikiglean.js"
    wiki.save_page("MediaWiki:Gadgets-definition", definition)


def card_of(tab, suggestion):
    return tab.locator(f'[data-id="{suggestion.id}"]')


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


class Gadget:
    """A tab on the wiki."""

    def __init__(self, tab, wiki, server):
        self.tab, self.wiki, self.server = tab, wiki, server
        self.panel = tab.locator("#wikiglean")

    def log_in(self, user):
        self.tab.context.clear_cookies()
        self.tab.context.add_cookies(
            [
                {"name": cookie.name, "value": cookie.value, "url": self.wiki.url}
                for cookie in self.wiki.account(user).session.cookies
            ]
        )

    def visit(self, title, query=""):
        """Go to a page, and wait until the gadget has started."""
        self.tab.goto(f"{self.wiki.url}/index.php?title={title}{query}", wait_until="commit")
        self.tab.locator("#t-wikiglean").wait_for(state="attached")

    def open(self, item, query=""):
        """Go to an item, and wait for the panel."""
        self.visit(item, query)
        self.panel.wait_for()

    def card(self, suggestion):
        return card_of(self.tab, suggestion)

    def press(self, suggestion, name):
        """Click one of a card's buttons, wait for what that starts, and give the card."""
        card = self.card(suggestion)
        button(card, name).click()
        card.and_(self.tab.locator(":not([aria-busy])")).wait_for()
        return card

    def forget(self):
        """Clear what the gadget keeps in the browser, and leave MediaWiki's module cache."""
        if self.tab.url.startswith(self.wiki.url):
            self.tab.evaluate(FORGET)
