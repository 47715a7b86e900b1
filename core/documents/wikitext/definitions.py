"""Templates that are described as data. `languages/common.toml` explains the notation."""

import re
from collections.abc import Callable, Sequence
from functools import cache

from core.documents.titles import normalise
from core.documents.vocabulary import vocabulary
from core.documents.wikitext.countries import (
    country_name,
    country_title,
    shown_name,
    titles_by_code,
)
from core.documents.wikitext.values import FUNCTIONS, Arguments, number, positional

Definition = Callable[[Arguments, str], str | None]

_FLAG = '<span class="flagicon">[[{}]]</span>'
_PLACEHOLDER = re.compile(r"\{([^{}:?]+)(?::([^{}]*)|(\?))?\}")
_FILTERS: dict[str, Callable[[str, str], str | None]] = {
    "number": number,
    "country": country_title,
    "country name": shown_name,
    "url": lambda text, _: text if re.match(r"\w+://|//", text) else f"http://{text}",
}


@cache
def definitions(language: str) -> dict[str, Definition]:
    """How to render each template that this language's file or the shared one names."""
    words = vocabulary(language)
    found: dict[str, Definition] = {}
    for pattern, forms in words.country_templates.items():
        for code, title in titles_by_code(language).items():
            fields = {"code": code, "title": title, "name": country_name(title)}
            own_forms = [form.format_map(fields) for form in _listed(forms)]
            found[normalise(pattern.format_map(fields))] = _from_forms(own_forms)
    for name, code in words.flag_templates.items():
        found[name] = _from_forms([_FLAG.format(titles_by_code(language)[code])])
    for names, forms in words.templates.items():
        found |= dict.fromkeys(map(normalise, names.split("|")), _from_forms(_listed(forms)))
    for function, callers in words.functions.items():
        found |= {normalise(name): FUNCTIONS[function] for name in callers}
    return found


def _listed(forms: str | list[str]) -> list[str]:
    return [forms] if isinstance(forms, str) else forms


def _from_forms(forms: Sequence[str]) -> Definition:
    def render(arguments: Arguments, language: str) -> str | None:
        filled = (_fill(form, arguments, language) for form in forms)
        return next((text for text in filled if text is not None), None)

    return render


def _fill(form: str, arguments: Arguments, language: str) -> str | None:
    pieces, done = [], 0
    for placeholder in _PLACEHOLDER.finditer(form):
        names, option, only_required = placeholder.groups()
        value: str | None
        if names == "*":
            value = (option or "").join(filter(None, positional(arguments)))
        else:
            value = next(filter(None, map(arguments.get, names.split(","))), None)
            if value and option:
                value = _FILTERS[option](value, language)
        if not value:
            return None
        pieces += [form[done : placeholder.start()], "" if only_required else value]
        done = placeholder.end()
    return "".join(pieces) + form[done:]
