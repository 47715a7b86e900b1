"""Items and properties."""

from core.wikibase.statements import Statement
from core.wikibase.values import EntityId, Record, Value


class Sitelink(Record, frozen=True):
    """An entity's page on one wiki."""

    title: str
    badges: tuple[str, ...] = ()
    url: str | None = None


class PageInfo(Record, frozen=True):
    """The entity's own page in the repository."""

    lastrevid: int | None = None
    modified: str | None = None
    pageid: int | None = None
    ns: int | None = None
    title: str | None = None


class Entity(Record, frozen=True):
    """An item or property. Terms are keyed by language, statements by property."""

    id: str
    labels: dict[str, str] = {}
    descriptions: dict[str, str] = {}
    aliases: dict[str, tuple[str, ...]] = {}
    statements: dict[str, tuple[Statement, ...]] = {}
    sitelinks: dict[str, Sitelink] = {}
    datatype: str | None = None
    page: PageInfo = PageInfo()

    def label(self, language: str = "en") -> str | None:
        """The label in a language, else the default (`mul`) one, else the English one."""
        labels = self.labels
        return labels.get(language) or labels.get("mul") or labels.get("en")

    def names(self, language: str = "en") -> list[str]:
        """Labels and aliases, in the same order of languages as `label`."""
        names: list[str] = []
        for code in (language, "mul", "en"):
            if code in self.labels:
                names.append(self.labels[code])
            names += self.aliases.get(code, ())
        return list(dict.fromkeys(names))

    def values(self, property_id: str) -> list[Value]:
        """The values of a property, deprecated ones left out."""
        statements = self.statements.get(property_id, ())
        return [statement.value for statement in statements if statement.rank != "deprecated"]

    def targets(self, property_id: str) -> list[str]:
        """The ids among `values`."""
        return [value.id for value in self.values(property_id) if isinstance(value, EntityId)]
