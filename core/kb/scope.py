"""Which parts of a dump go into an index."""

from dataclasses import dataclass
from typing import Any, Literal

from core.wikibase import wire

LANGUAGES = ("en", "de", "es", "fr", "it", "ja", "ru")

# Loaded into Wikidata by the million; without a page, no wiki can link to one.
BULK_CLASSES = frozenset(
    {
        "Q13442814",  # scholarly article
        "Q523",  # star
        "Q318",  # galaxy
        "Q7187",  # gene
        "Q8054",  # protein
        "Q4167836",  # Wikimedia category
        "Q11266439",  # Wikimedia template
    }
)

Items = Literal["linked", "general", "all"]


@dataclass(frozen=True)
class Scope:
    """Terms in `languages`, sitelinks to `wikis` (default: those languages' Wikipedias).

    Every property is kept, and every item with one of those sitelinks. Of the other items,
    `linked` keeps the classes, `general` all but the bulk imports, and `all` all. An entity is
    kept with every statement or not at all: a partial one would make known facts look new.
    """

    languages: tuple[str, ...] = LANGUAGES
    wikis: tuple[str, ...] = ()
    items: Items = "general"

    @property
    def term_languages(self) -> tuple[str, ...]:
        """With the two that every other falls back on."""
        return tuple(dict.fromkeys((*self.languages, "mul", "en")))

    @property
    def sites(self) -> tuple[str, ...]:
        wikipedias = (f"{code.replace('-', '_')}wiki" for code in self.languages if code != "mul")
        return tuple(dict.fromkeys(self.wikis or wikipedias))

    def keeps(self, entity: wire.Entity[Any, Any, Any]) -> bool:
        """Decided on the JSON's own shape, so that what is left out costs little."""
        if entity.type != "item":
            return entity.type == "property"
        if entity.sitelinks or self.items == "all":
            return True
        if self.items == "linked":
            return "P279" in entity.claims
        return BULK_CLASSES.isdisjoint(entity.model(only={"P31"}).targets("P31"))
