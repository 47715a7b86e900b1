"""Whether two references cite the same thing."""

from collections.abc import Iterable
from urllib.parse import unquote

from core.wikibase.compare import snaks_key
from core.wikibase.statements import REFERENCE_URL, RETRIEVED, Reference, Statement
from core.wikibase.values import String

# These describe a source without telling it from another: title, quotation, archive, language.
_DETAILS = frozenset({RETRIEVED, "P1476", "P1683", "P1065", "P2960", "P407", "P1810"})


def url_key(url: str) -> str:
    """One spelling for a page, whatever its scheme, `www.`, escapes, fragment or last slash."""
    host, slash, path = url.partition("#")[0].split("://", 1)[-1].partition("/")
    return (host.lower().removeprefix("www.") + slash + unquote(path)).rstrip("/")


def source_key(reference: Reference) -> str:
    """The page that a reference cites or, where it has no URL, the work or record."""
    return _source_keys(reference)[0]


def uncited(references: Iterable[Reference], statement: Statement) -> list[Reference]:
    """Those of the references that name an outside source which the statement lacks."""
    cited = {key for reference in statement.references for key in _source_keys(reference)}
    return [
        reference
        for reference in references
        if not reference.is_provenance() and cited.isdisjoint(_source_keys(reference))
    ]


def _source_keys(reference: Reference) -> list[str]:
    """A record may be cited by its URL, by its identifier or by both."""
    urls = [url_key(v.text) for v in reference.values(REFERENCE_URL) if isinstance(v, String)]
    identifiers = snaks_key(snak for snak in reference.snaks if snak.datatype == "external-id")
    rest = snaks_key(snak for snak in reference.snaks if snak.property not in _DETAILS)
    return [*urls, *identifiers] or [" ".join(rest)]
