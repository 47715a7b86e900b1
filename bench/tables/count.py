"""Count the statistics that the tables reader ships: `python -m bench.tables.count`.

They come from the union dump, the property statistics and unlabelled pages; never from gold.
"""

import gc
import gzip
import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from importlib.resources.abc import Traversable
from pathlib import Path
from statistics import fmean, pstdev

import msgspec
from msgspec.structs import asdict

from bench.data import DATA
from bench.tables import corpus
from core.lexicon import kinds, words
from core.lexicon.statistics import STATISTICS, PropertyUse, Shares, Statistics, statistics
from core.readers.tables.learned.memory import TOTAL, cue_keys
from core.readers.tables.learned.qualifiers import qualifier_usage_cues
from core.readers.tables.learned.relations import usage_cues
from core.readers.tables.linked import link_tables
from core.wikibase import Entity, EntityId, Monolingual, Quantity, String, Time, Value

LANGUAGES = ("it", "de", "fr", "es", "ru", "ja")
DATATYPES = {
    "wikibase-item", "time", "quantity", "globe-coordinate", "url", "string", "monolingualtext",
    "external-id",
}  # fmt: skip
MIN_USES = 100
PERSONAL = {"P19", "P27", "P54", "P106", "P569"}

Tally = dict[str, Counter[str]]


def save(path: Traversable, value: object) -> None:
    """Write one of the package's trained files, the same bytes for the same content."""
    encoded = msgspec.json.encode(value, order="deterministic")
    Path(str(path)).write_bytes(gzip.compress(encoded, mtime=0))


def _shares(tally: Tally, least_total: int, least_share: float, most: int) -> dict[str, Shares]:
    shares = {}
    for cue, counts in tally.items():
        total = counts.pop(TOTAL)
        best = {label: round(n / (total + 1), 2) for label, n in counts.most_common(most)}
        best = {label: share for label, share in best.items() if share >= least_share}
        if total >= least_total and best:
            shares[cue] = best
    return shares


def count_classes(entities: Mapping[str, Entity]) -> Statistics:
    """Which classes go with which words of a description, and each class's name and kind."""
    described: Tally = defaultdict(Counter)
    instances: Counter[str] = Counter()
    for entity in entities.values():
        is_person = not PERSONAL.isdisjoint(entity.statements)  # the union has few people's class
        classes = entity.targets("P31") or (["Q5"] if is_person else [])
        instances.update(classes)
        found = words.phrase(kinds.description(entity))
        for cue in {*found.endings(), *found.narrowed()} if classes else ():
            described[cue].update([TOTAL, *classes])
    ids = sorted({*instances, *(key for key, e in entities.items() if "P279" in e.statements)})
    labels = {key: entities[key].labels.get("en", "") for key in ids if key in entities}
    class_kinds = {key: kind for key in labels if (kind := _class_kind(key, entities))}
    by_use = sorted(labels, key=lambda key: (instances[key], -int(key[1:])))
    names = {
        words.key(labels[key]): key
        for key in by_use
        if (instances[key] or key in class_kinds) and class_kinds.get(key) != "person"
    }
    names.pop("", None)
    shares = _shares(described, 3, 0.15, 3)
    # A narrower cue is worth its bytes only where it says something that its noun does not.
    kept = {cue: found for cue, found in shares.items() if _adds(cue, found, shares)}
    return Statistics(described=kept, class_names=names, class_kinds=class_kinds)


def _adds(cue: str, found: Shares, shares: Mapping[str, Shares]) -> bool:
    parts = cue.split()
    nouns = [shares.get(word, {}) for word in (parts[0], parts[-1])]
    return len(parts) == 1 or all(
        any(share > noun.get(key, 0) + 0.1 for key, share in found.items()) for noun in nouns
    )


def _class_kind(class_id: str, entities: Mapping[str, Entity]) -> str:
    """The kind that its label names, or that most of its nearest named ancestors do."""
    level = [class_id]
    for _ in range(3):
        known = [entities[key] for key in level if key in entities]
        named = [kinds.named_kind(words.phrase(entity.labels.get("en", ""))) for entity in known]
        if found := Counter(filter(None, named)):
            return found.most_common(1)[0][0]
        level = [parent for entity in known for parent in entity.targets("P279")]
    return ""


def count_usage(entities: Mapping[str, Entity]) -> dict[str, Shares]:
    """Which properties join which kinds of thing, and which qualifiers they take."""
    ends = {
        key: (kinds.kind_of(entity) or "text", words.phrase(kinds.description(entity)).noun)
        for key, entity in entities.items()
    }
    literals = {Time: "time", Quantity: "quantity", String: "code", Monolingual: "text"}

    def end(value: Value) -> tuple[str, str]:
        if isinstance(value, EntityId):
            return ends.get(value.id, ("text", ""))
        return literals.get(type(value), "text"), ""

    seen: Counter[tuple[tuple[str, ...], str]] = Counter()
    qualified: Counter[tuple[str, str, str]] = Counter()
    for key, entity in entities.items():
        for property_id, statements in entity.statements.items():
            seen.update({((*ends[key], *end(s.value)), property_id) for s in statements})
            snaks = (snak for statement in statements for snak in statement.qualifiers)
            qualified.update({(property_id, end(s.value)[0], s.property) for s in snaks})
    tally: Tally = defaultdict(Counter)
    cases = [(usage_cues(*key), label, n) for (key, label), n in seen.items()]
    cases += [
        ({"domain": key[:1], "range": key[2:3]}, label, n) for (key, label), n in seen.items()
    ]
    cases += [(qualifier_usage_cues(*key), label, n) for (*key, label), n in qualified.items()]
    for cues, label, count in cases:
        for cue in cue_keys(cues):
            tally[cue][label] += count
            tally[cue][TOTAL] += count
    return {cue: _commonest(cue, counts) for cue, counts in tally.items() if counts[TOTAL] >= 15}


def _commonest(cue: str, counts: Counter[str]) -> Shares:
    most = 150 if cue.startswith(("domain", "range")) else 6 if "noun" in cue else 25
    return {label: count for label, count in counts.most_common(most + 1) if count > 1}


def count_properties(entities: Iterable[Entity]) -> dict[str, PropertyUse]:
    """The properties in real use, with the units and sizes of their values."""
    amounts: dict[str, list[Quantity]] = defaultdict(list)
    single: dict[str, list[bool]] = defaultdict(list)
    for entity in entities:
        for key, statements in entity.statements.items():
            single[key].append(len(statements) == 1)
            amounts[key] += [s.value for s in statements[:1] if isinstance(s.value, Quantity)]
    properties = {}
    for record in corpus.json_lines(DATA / "tables" / "property-statistics.jsonl.gz"):
        uses = [record.get(f"uses_as_{role}") or 0 for role in ("statement", "qualifier")]
        if record["datatype"] in DATATYPES and sum(uses) >= MIN_USES:
            found, constraints = amounts[record["id"]], record.get("constraints", {})
            logs = [math.log10(abs(q.number)) for q in found if q.number]
            properties[record["id"]] = PropertyUse(
                record["datatype"],
                *(round(math.log10(1 + count), 1) for count in uses),
                round((sum(single[record["id"]]) + 1) / (len(single[record["id"]]) + 2), 2),
                "V" in constraints.get("scope", "V"),
                frozenset(constraints.get("allowed_qualifiers", ())),
                frozenset(q.unit for q in found if q.unit),
                (round(fmean(logs), 1), round(pstdev(logs), 1)) if len(logs) >= 10 else None,
            )
    return properties


def count_names(
    entities: Mapping[str, Entity], properties: Mapping[str, PropertyUse]
) -> dict[str, Shares]:
    """Weigh each property's names: its label most, then aliases, then the item it is about."""
    names: dict[str, Shares] = defaultdict(dict)
    translated = [entity for entity in corpus.entities("full") if entity.id in properties]
    for entity in (*(entities[key] for key in properties if key in entities), *translated):
        about = [
            entities[key].labels.get("en") for key in entity.targets("P1629") if key in entities
        ]
        weighted = [
            (name, 0.5) for name in about if properties[entity.id].datatype != "external-id"
        ]
        for language in ("en", *LANGUAGES):
            weighted += [(alias, 0.7) for alias in entity.aliases.get(language, ())]
            weighted.append((entity.labels.get(language), 1.0))
        for name, weight in weighted:
            if key := words.key(name or ""):
                names[key][entity.id] = max(weight, names[key].get(entity.id, 0))
    return {key: found for key, found in names.items() if key.count(" ") < 4}


def count_headers() -> dict[str, Shares]:
    """Which kinds of item are linked under which headers; a page counts once."""
    kb, tally, seen = corpus.index("union"), defaultdict[str, Counter[str]](Counter), set()
    for path in (corpus.UNLABELLED, *corpus.PAGE_FILES):
        for document in corpus.page_documents(path):
            for table in link_tables(document, kb, by_name=False):
                for header, *cells in zip(table.table.header, *table.rows, strict=True):
                    items = [item for cell in cells for item in cell.items[:1]]
                    found = Counter(
                        kinds.kind_of(table.entities[i]) for i in items if i in table.entities
                    )
                    key = words.key(words.in_english(header.text, "en"))
                    if key and (table.page.title, key) not in seen and len(cells) >= 3:
                        is_linked = sum(bool(cell.mentions) for cell in cells) * 3 > len(cells)
                        if found.total() >= 2 or not is_linked:  # else the index is too thin to say
                            seen.add((table.page.title, key))
                            kind = found.most_common(1)[0][0] if is_linked else "unlinked"
                            tally[key][TOTAL] += 0.3 if kind == "unlinked" else 1
                            tally[key].update([kind] if kind in kinds.KINDS else [])
    return _shares(tally, 2, 0.1, 4)


def _put(counted: Statistics) -> None:
    """Later counts are made with the help of earlier ones, so these replace the loaded ones."""
    for name, table in asdict(counted).items():
        getattr(statistics(), name).update(table)


def main() -> None:
    gc.disable()  # it would walk the whole dump again and again
    for table in asdict(statistics()).values():
        table.clear()
    entities = {entity.id: entity for entity in corpus.entities("union")}
    _put(count_classes(entities))
    properties = count_properties(entities.values())
    names = count_names(entities, properties)
    _put(Statistics(properties, names, count_usage(entities)))
    _put(Statistics(header_kinds=count_headers()))
    save(STATISTICS, statistics())


if __name__ == "__main__":
    main()
