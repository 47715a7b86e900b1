"""Where one page's infobox and its item agree."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from core.documents.model import Document, Template
from core.kb import KnowledgeBase
from core.lexicon.kinds import kind_of
from core.linking.cells import LinkedCell
from core.linking.dates import date_qualifiers
from core.linking.entries import Named, named_in
from core.linking.links import page_item
from core.linking.readings import Reading
from core.literals import convert
from core.readers.infoboxes.boxes import subject_boxes
from core.readers.infoboxes.fields import Field, fields_of
from core.readers.infoboxes.lines import Lines
from core.readers.infoboxes.mapping import BRACKETS
from core.readers.infoboxes.values import CODES, ITEM, dimension, is_plain, read_literal, shape
from core.readers.infoboxes.words import squeezed
from core.suggestions.conventions.properties import KINDS, START
from core.wikibase import Entity, EntityId, Quantity, Relation, Statement, String, Value, relate

_LITERALS = ("time", "quantity", "globe-coordinate", "url")
_PARAMETERS_OF_A_BOX = 8  # for a template whose name does not say that it is one
_SAME_MEASURE, _LATER_COUNT = 0.02, 0.15
_ADDRESS_TRIM = re.compile(r"^https?://(www\.)?|/$")


class Agreement(Struct, frozen=True, array_like=True):
    """A parameter gives a value that the item has."""

    property: str
    alone: bool  # no other parameter gives that statement too
    dimension: str | None
    names: list[tuple[str, str]]  # unlinked words, and the items that they stood for
    qualifiers: list[tuple[str, str, bool]]  # sibling, qualifier property, whether they agree


class Seen(Struct, frozen=True, array_like=True):
    """One parameter on one page."""

    key: str
    words: str
    datatypes: set[str]  # that it can be read as
    agreements: list[Agreement]
    backwards: set[str]  # properties by which a linked item points at the subject


class Sighting(Struct, frozen=True, array_like=True):
    """One infobox, held against its page's item."""

    site: str
    language: str
    template: str
    is_infobox: bool
    kind: str
    properties: dict[str, str]  # the item's, with their datatypes
    value_kinds: list[tuple[str, str]]  # a property, and the kind or shape of a value
    fields: list[Seen]


def sightings(document: Document, kb: KnowledgeBase) -> list[Sighting]:
    """What the boxes about a page's subject can teach."""
    page = document.page
    item, problem = page_item(kb, page)
    subject = kb.entity(item) if item and not problem else None
    if not subject or not page.site:
        return []
    known = _Known(subject, kb, page.language)
    found = []
    for box, is_own in subject_boxes(document, subject, _may_be_a_box):
        if is_own:
            fields = fields_of(box)
            seen = known.compare(fields, Lines(fields, page, kb))
            about = (squeezed(box.name), box.is_infobox, kind_of(subject))
            found.append(Sighting(page.site, page.language, *about, *known.summary, seen))
    return found


def _may_be_a_box(template: Template) -> bool:
    named = sum(not name.isdecimal() for name in template.parameters)
    return template.is_infobox or (template.in_lead and named >= _PARAMETERS_OF_A_BOX)


class _Known:
    """An item's statements, ready to be matched."""

    def __init__(self, subject: Entity, kb: KnowledgeBase, language: str) -> None:
        self._id, self._kb, self._language = subject.id, kb, language
        self._own_names = {name.casefold() for name in subject.names(language)}
        self._statements = [
            statement
            for group in subject.statements.values()
            for statement in group
            if statement.rank != "deprecated" and statement.value != EntityId(subject.id)
        ]

    @cached_property
    def _targets(self) -> list[tuple[Statement, Entity]]:
        linked = [(s, s.value.id) for s in self._statements if isinstance(s.value, EntityId)]
        entities = self._kb.entities(key for _, key in linked)
        return [(statement, entities.get(key, Entity(key))) for statement, key in linked]

    @cached_property
    def _by_name(self) -> dict[str, list[Statement]]:
        found: dict[str, list[Statement]] = {}
        for statement, target in self._targets:
            for name in {target.id, *map(str.casefold, target.names(self._language))}:
                found.setdefault(name, []).append(statement)
        return found

    @cached_property
    def summary(self) -> tuple[dict[str, str], list[tuple[str, str]]]:
        """Its properties with their datatypes, and the kinds or shapes of their values."""
        kinds = {(s.property, kind_of(target)) for s, target in self._targets if target.labels}
        kinds |= {(s.property, shape(s.value)) for s in self._statements if s.datatype in CODES}
        return {s.property: s.datatype or "" for s in self._statements}, sorted(kinds)

    def compare(self, fields: list[Field], lines: Lines) -> list[Seen]:
        read = {field: self._read(field, lines[field]) for field in fields}
        explained = {(field.key, match.statement) for field in read for match in read[field][1]}
        givers = Counter(statement for _, statement in explained)
        return [
            Seen(
                field.key,
                field.label or field.words,
                datatypes,
                [match.agreement(field, lines, givers[match.statement] == 1) for match in matches],
                self._backwards(lines[field]) - {match.statement.property for match in matches},
            )
            for field, (datatypes, matches) in read.items()
            if datatypes
        ]

    def _backwards(self, lines: list[LinkedCell]) -> set[str]:
        linked = self._kb.entities(item for line in lines for item in line.items).values()
        return {key for e in linked for key in e.statements if self._id in e.targets(key)}

    def _read(self, field: Field, lines: list[LinkedCell]) -> tuple[set[str], list["_Match"]]:
        datatypes: set[str] = set()
        matches: list[_Match] = []
        # `iso2` and `iso3` are two kinds of code, not two values of one.
        literals = _LITERALS if field.repeats else _LITERALS + CODES
        # A box repeats the subject's name, which is also that of its category and its namesakes.
        for line in (line for line in lines if line.text.casefold() not in self._own_names):
            for entry in named_in(line):
                if isinstance(entry.item, str) or any(map(str.isalpha, entry.text)):
                    datatypes.add(ITEM)
                    matches += self._match_entry(entry, line)
            for datatype in literals:
                for reading in read_literal(line, "", datatype):
                    if isinstance(reading, Reading):
                        datatypes.add(datatype)
                        matches += self._match_literal(reading, datatype)
        return datatypes, matches

    def _match_entry(self, entry: Named, line: LinkedCell) -> Iterator["_Match"]:
        name = entry.item if isinstance(entry.item, str) else entry.text.casefold()
        for statement in self._by_name.get(name, ()):
            word = name if is_plain(entry, line) else ""
            yield _Match(statement, statement.value, self._in_brackets(entry.aside), word)

    def _match_literal(self, reading: Reading, datatype: str) -> Iterator["_Match"]:
        for statement in self._statements:
            if statement.datatype == datatype and _agrees(reading.value, statement):
                yield _Match(statement, reading.value, self._in_brackets(reading.aside))

    def _in_brackets(self, aside: str) -> list[str]:
        name = aside.strip("() ")
        return self._kb.named([name], self._language).get(name, []) if name else []


class _Match(Struct, frozen=True):
    statement: Statement
    value: Value
    in_brackets: list[str]
    word: str = ""

    def agreement(self, field: Field, lines: Lines, alone: bool) -> Agreement:
        value = self.value
        names = [(self.word, value.id)] if self.word and isinstance(value, EntityId) else []
        qualifiers = list(self._qualifiers(field, lines))
        return Agreement(self.statement.property, alone, dimension(value), names, qualifiers)

    def _qualifiers(self, field: Field, lines: Lines) -> Iterator[tuple[str, str, bool]]:
        for key in sorted({snak.property for snak in self.statement.qualifiers}):
            known = self.statement.qualifier_values(key)
            if self.in_brackets:
                yield BRACKETS, key, any(EntityId(item) in known for item in self.in_brackets)
            # Outside a numbered group, some date or other agrees by chance.
            for sibling in (s for s in field.siblings() if s.repeats and field.repeats):
                if given := [v for line in lines[sibling] for v in _as_qualifier(line, key)]:
                    pairs = ((ours, theirs) for ours in given for theirs in known)
                    yield sibling.key, key, any(relate(*p) is not Relation.DIFFERENT for p in pairs)


def _as_qualifier(line: LinkedCell, property_id: str) -> list[Value]:
    # A period is learned as a start; it brings its end along when it is read.
    dates = date_qualifiers(line, property_id) if line.time or property_id == START else []
    return [*(s.value for s in dates if s.property == property_id), *map(EntityId, line.items)]


def _agrees(value: Value, statement: Statement) -> bool:
    known = statement.value
    if isinstance(value, String) and isinstance(known, String):
        return _ADDRESS_TRIM.sub("", value.text) == _ADDRESS_TRIM.sub("", known.text)
    if isinstance(value, Quantity) and isinstance(known, Quantity):
        ours = convert(value, known.unit) if known.unit and value.unit != known.unit else value
        margin = _LATER_COUNT if statement.property in KINDS.measured else _SAME_MEASURE
        theirs = float(known.number)
        is_alike = ours is not None and ours.unit == known.unit
        return bool(ours and is_alike and abs(float(ours.number) - theirs) <= margin * abs(theirs))
    return relate(value, known) is not Relation.DIFFERENT
