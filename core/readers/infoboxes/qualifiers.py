"""What qualifies a value: its remark in brackets, its date, and its numbered group."""

import re

from core.kb import KnowledgeBase
from core.lexicon.kinds import kind_of
from core.linking.cells import LinkedCell
from core.linking.dates import aside_dates, date_qualifiers
from core.linking.readings import Reading, read_values
from core.literals import parse_quantity, parse_time
from core.readers.infoboxes.mapping import BRACKETS, Meaning
from core.readers.infoboxes.words import WORDS
from core.suggestions.conventions.properties import DATES, KINDS, POINT_IN_TIME
from core.suggestions.model import Reason, Refusal
from core.wikibase import EntityId, Quantity, Snak

_REMARK = re.compile(r"[(（\[]([^()（）\[\]]*)[)）\]]")
_HARMLESS = re.compile(WORDS.harmless)
_COUNTED = re.compile(WORDS.counted)


def from_brackets(
    reading: Reading, line: LinkedCell, meaning: Meaning, kb: KnowledgeBase
) -> list[Snak] | Refusal:
    """A remark that is not understood may take the value back, as "(uncredited)" does."""
    snaks: list[Snak] = []
    for remark in map(str.strip, _REMARK.findall(reading.aside)):
        found = _dates(remark, meaning.property, line.language) or _place(remark, line, meaning, kb)
        is_converted = isinstance(reading.value, Quantity) and _is_measure(remark, line.language)
        if not (found or is_converted or _HARMLESS.fullmatch(remark)):
            return Refusal(Reason.UNSURE, f"the remark “{remark}” is not understood")
        snaks += found
    return snaks


def from_sibling(line: LinkedCell, property_id: str, datatype: str) -> list[Snak] | Refusal:
    """A term whose end cannot be read would pass for one that goes on."""
    if datatype != "time":
        match read_values(line, property_id, datatype):
            case [Reading(value, "")]:
                return [Snak(property_id, value, datatype)]
        return []
    snaks = date_qualifiers(line, property_id)
    if not snaks and property_id in DATES and line.has_digits:
        return Refusal(Reason.UNREADABLE, f"its date “{line.text}” cannot be read")
    return snaks


def counted_on(text: str, language: str) -> list[Snak]:
    """The date in "2011 census"."""
    written = parse_time(_COUNTED.sub("", text).strip(" ,"), language)
    return [Snak(POINT_IN_TIME, written.time, "time")] if written and not written.circa else []


def _dates(remark: str, property_id: str, language: str) -> list[Snak]:
    if property_id in KINDS.measured or property_id in KINDS.awards:
        return counted_on(remark, language)
    takes_period = property_id in KINDS.lasting or property_id in KINDS.terms
    return aside_dates(remark, language) if takes_period else []


def _place(remark: str, line: LinkedCell, meaning: Meaning, kb: KnowledgeBase) -> list[Snak]:
    """The item that the remark links or, since those have no namesakes, the country it names."""
    qualifier = meaning.qualifiers.get(BRACKETS, WORDS.bracketed.get(meaning.property))
    if not qualifier or kb.datatype(qualifier) != "wikibase-item":
        return []
    linked = (m.linked for m in line.mentions if line.cell.text[m.start : m.end] == remark)
    items = [item for item, problem in linked if item and not problem]
    if not items:
        bearers = kb.entities(kb.named([remark], line.language).get(remark, ()))
        items = [entity.id for entity in bearers.values() if kind_of(entity) == "country"]
    return [Snak(qualifier, EntityId(items[0]), "wikibase-item")] if len(items) == 1 else []


def _is_measure(remark: str, language: str) -> bool:
    quantity = parse_quantity(remark, language)
    return bool(quantity and quantity.unit)
