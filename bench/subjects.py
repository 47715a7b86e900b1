"""Whose page is it? `python -m bench.subjects [--list] [--seed N]`

Identifiers are hidden, and every item gets four namesakes. Each page is resolved twice: with its
item in the index, and with only the namesakes, where any answer is wrong.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from bench.subjects_data import index, load
from core.documents.web import read_web_page
from core.linking.profile import read_profile
from core.linking.subjects import resolve_subject
from core.wikibase import Entity, Statement, Time

# Type, sex, country, occupation, office, genre, language, material, collection, jurisdiction.
_GENERAL = {
    "P31", "P21", "P17", "P27", "P495", "P106", "P39", "P136", "P364", "P407", "P462", "P186",
    "P195", "P276", "P1001", "P1435",
}  # fmt: skip


def namesakes(item: Entity, stranger: Entity, chance: random.Random) -> Iterator[Entity]:
    """The first three share all that is general: kind, country, occupation and so on."""
    general = {key: group for key, group in item.statements.items() if key in _GENERAL}
    dated = {k: g[0].value for k, g in item.statements.items() if isinstance(g[0].value, Time)}
    yield replace(item, statements=general)
    shift = chance.choice((-1, 1)) * chance.randint(18, 60)
    ancestor = {key: _moved(key, time, shift, chance) for key, time in dated.items()}
    yield replace(item, statements=general | ancestor)
    # A contemporary, one time in seven born in the very same year.
    shifts = {key: chance.randint(-3, 3) for key in dated}
    if len(dated) < 2 or any(shifts.values()):  # with both years the same it is the same person
        near = {key: _moved(key, dated[key], shifts[key], chance) for key in dated}
        yield replace(item, statements=general | near)
    yield replace(item, statements=stranger.statements)


def _moved(key: str, time: Time, years: int, chance: random.Random) -> tuple[Statement]:
    month, day = (chance.randint(1, 12), chance.randint(1, 28)) if time.day else (0, 0)
    return (Statement(key, Time.of(time.year + years, month, day), "time"),)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--list", action="store_true", help="print every page's result")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    pages, items, named = load()
    chance, ids, real = random.Random(options.seed), count(900_000_000), list(items.values())
    added = [
        replace(twin, id=f"Q{next(ids)}")
        for item in real
        for twin in namesakes(item, chance.choice([e for e in real if e is not item]), chance)
    ]
    tally: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        present = index([*(named | items).values(), *added], Path(folder, "present.sqlite"))
        absent = index([*named.values(), *added], Path(folder, "absent.sqlite"))
        for saved in pages:
            page = read_web_page(saved.html, saved.url)
            profile = read_profile(page)
            is_person = any("Q5" in items[key].targets("P31") for key in saved.cited_by)
            tally["people"] += is_person
            for name, kb in (("present", present), ("absent", absent)):
                subject = resolve_subject(kb, page, profile)
                result = "right" if subject.item in saved.cited_by else "wrong"
                result = result if subject.item else "unresolved"
                tally[f"{name} {result}"] += 1
                tally["people right"] += is_person and result == "right"
                if options.list and (name == "present" or subject.item):
                    labels = [items[key].label() for key in sorted(saved.cited_by)]
                    print(
                        name, result, saved.url, labels, profile.names[:2], subject.basis, sep="\t"
                    )
    _report(tally, len(pages), len(added))


def _report(tally: Counter[str], pages: int, added: int) -> None:
    right, wrong, misled = tally["present right"], tally["present wrong"], tally["absent wrong"]
    print(f"{pages} pages, {added} namesakes")
    print(f"item present: {right} right, {wrong} wrong, precision {right / (right + wrong):.3f}")
    print(
        f"item absent: {misled} wrong; precision over both {right / (right + wrong + misled):.3f}"
    )
    print(f"recall: {right / pages:.3f} of all pages", end=", ")
    print(
        f"{tally['people right'] / tally['people']:.3f} of the {tally['people']} cited for people"
    )


if __name__ == "__main__":
    main()
