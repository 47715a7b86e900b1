"""Statements from a page's infoboxes, by a mapping that was learned from Wikidata."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from core.documents.model import Document
from core.kb import KnowledgeBase
from core.lexicon.kinds import kind_of
from core.linking.links import page_item
from core.readers import Guidance
from core.readers.infoboxes.boxes import subject_boxes
from core.readers.infoboxes.evidence import box_evidence
from core.readers.infoboxes.fields import Field, fields_of
from core.readers.infoboxes.mapping import SHIPPED, Guide, Meaning, Overrides, read_mappings
from core.readers.infoboxes.overrides import read_overrides
from core.readers.infoboxes.statements import read_fields
from core.suggestions.model import Candidate, Drop, Reason

_ELSEWHERE = "the infobox is not about the page's subject"


def read(document: Document, kb: KnowledgeBase, guidance: Guidance) -> Iterator[Candidate | Drop]:
    """Every parameter that has a meaning, in each box that is about the page's subject."""
    page = document.page
    if not page.site:
        return
    guide = load_guide(page.site, guidance.infobox_files)
    first = next(filter(guide.is_box, document.templates), None)
    if not first:
        return
    item, problem = page_item(kb, page)
    subject = kb.entity(item) if item and not problem else None
    if not subject or not subject.labels:
        yield Drop(problem or Reason.UNRESOLVED, page.title, box_evidence(page, first))
        return
    meanings: dict[Field, Meaning] = {}
    for box, is_own in subject_boxes(document, subject, guide.is_box):
        kind = guide.kind_for(box, kind_of(subject)) if is_own else None
        if kind is None:
            yield Drop(Reason.WRONG_KIND, _ELSEWHERE, box_evidence(page, box), subject.id)
        else:
            meanings |= {f: meaning for f in fields_of(box) if (meaning := guide.meaning(f, kind))}
    yield from read_fields(meanings, page, subject, guide, kb, guidance.min_confidence)


def load_guide(site: str, paths: Sequence[Path]) -> Guide:
    """Overrides (`.toml`), the earlier above the later, over learned files and what ships."""
    overrides: Overrides = {}
    for path in (path for path in paths if path.suffix.lower() == ".toml"):
        for template, meanings in read_overrides(path).items():
            overrides[template] = meanings | overrides.get(template, {})
    learned = [read_mappings(path) for path in (*paths, SHIPPED) if path.suffix.lower() != ".toml"]
    return Guide(overrides, [wikis[site] for wikis in learned if site in wikis])
