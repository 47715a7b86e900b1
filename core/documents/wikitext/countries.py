"""Countries as flag templates name them: by code, or by name in the page's language."""

import re
from functools import cache

from babel.core import get_global

from core.documents.vocabulary import read_data, vocabulary
from core.literals.language import locale_of

_CODE = re.compile("[A-Z]{3}")


@cache
def titles_by_code(language: str) -> dict[str, str]:
    """The title of each country's article, by its ISO 3166, Olympic and FIFA codes."""
    locale = locale_of(language)
    names = dict(locale.territories) if locale else {}
    names |= vocabulary(language).country_titles
    data = read_data("countries")
    iso = {
        code: regions[0]
        for code, regions in get_global("territory_aliases").items()
        if _CODE.fullmatch(code) and len(regions) == 1 and code not in data["not_iso"]
    }
    regions = iso | data["codes"]
    return {code: names[region] for code, region in regions.items() if region in names}


def country_title(name: str, language: str) -> str | None:
    """The article that a flag template's argument means; None for a code that we do not know."""
    title = titles_by_code(language).get(name) or _titles_by_name(language).get(name)
    return title or (None if _CODE.fullmatch(name) or "[" in name else name)


def shown_name(name: str, language: str) -> str | None:
    """What a flag template shows for its argument: a name as it is, a code as its country."""
    title = country_title(name, language) if _CODE.fullmatch(name) else name
    return title and country_name(title)


def country_name(title: str) -> str:
    """What a flag template shows of a title: `Georgia` for `Georgia (country)`."""
    return title.partition(" (")[0]


@cache
def _titles_by_name(language: str) -> dict[str, str]:
    titles = titles_by_code(language).values()
    locale = locale_of(language)
    usual = {
        locale.territories[region]: title
        for region, title in vocabulary(language).country_titles.items()
        if locale and region in locale.territories
    }
    return usual | {country_name(title): title for title in titles}
