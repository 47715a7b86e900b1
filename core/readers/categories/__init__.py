"""Statements that a page's categories imply. Their reference says that they are inferred."""

from collections.abc import Iterator

from core.documents.model import Document, Page
from core.kb import KnowledgeBase
from core.kb.knowledge_base import INSTANCE_OF
from core.linking.links import page_item
from core.readers import Guidance
from core.readers.categories.classes import class_inferences
from core.readers.categories.facts import fact_inferences
from core.readers.categories.implications import Implications, read_implications
from core.readers.categories.inference import Inference, Subject
from core.readers.categories.rules import RULES, broad_class, is_class, is_sensitive
from core.readers.categories.sets import Category, as_set
from core.readers.categories.sifting import sifted
from core.suggestions.model import Candidate, Drop, Evidence
from core.suggestions.provenance import spot_url
from core.taxonomy.backbone import PERSON, lineage
from core.taxonomy.grammar import Grammar, grammar
from core.taxonomy.sitelinks import category_items, category_title
from core.wikibase import Entity, Statement, Time

READER = "categories"
_MIN_AGREEING = 2


def read(document: Document, kb: KnowledgeBase, guidance: Guidance) -> Iterator[Candidate | Drop]:
    """What the categories that are sets say about the page's own item."""
    page = document.page
    if not (subject := _subject(document, kb)):
        return
    wikis = read_implications(guidance.category_file) if guidance.category_file else {}
    learned = wikis.get(subject.site, Implications())
    found = [*class_inferences(subject, learned), *fact_inferences(subject, learned)]
    for inference, refusal in sifted(subject, found):
        candidate = _candidate(page, subject.item, inference)
        yield candidate.dropped(refusal) if refusal else candidate


def _subject(document: Document, kb: KnowledgeBase) -> Subject | None:
    page, rules = document.page, grammar(document.page.language)
    is_overview = rules.topics.match(page.title) or rules.incidents.match(page.title)
    if not page.site or is_overview or not document.categories:
        return None
    key, problem = page_item(kb, page)
    item = kb.entity(key) if key and not problem else None
    if not item or not item.labels:
        return None
    names = [name for name in document.categories if not rules.maintenance.search(name)]
    items = category_items(names, page.site, page.language, kb)
    found = (as_set(name, items.get(name), page.language) for name in names)
    sets = [each for each in found if each and not _is_named_for(each, page.title)]
    top = None if is_class(item) else _top(item, sets, rules)
    if not (top or is_class(item)):
        return None
    kept = [category for category in sets if _may_speak(category, top, rules)]
    return Subject(item, top, kept, page.title, page.site, page.language, rules, kb)


def _is_named_for(category: Category, title: str) -> bool:
    """Ramones are not one of the "Ramones albums"."""
    return f"{category.name} ".startswith(f"{title} ") or category.head.context == f"of {title}"


def _top(item: Entity, sets: list[Category], rules: Grammar) -> str | None:
    """What the item is, unless the categories mostly say otherwise: it may be the wrong item."""
    lineages = [found for category in sets if (found := rules.lineage(category.head.phrase))]
    if name := broad_class(item):
        agreeing = sum(name in found for found in lineages)
        return lineage(name)[-1] if 2 * agreeing >= len(lineages) else None
    tops = {found[-1] for found in lineages}
    is_bare = INSTANCE_OF not in item.statements and not item.descriptions
    return tops.pop() if is_bare and len(tops) == 1 and len(lineages) >= _MIN_AGREEING else None


def _may_speak(category: Category, top: str | None, rules: Grammar) -> bool:
    if top == PERSON and is_sensitive(category.readable, rules.language):
        return False
    return top is None or rules.lineage(category.head.phrase)[-1:] in ([top], [])


def _candidate(page: Page, item: Entity, inference: Inference) -> Candidate:
    passage = category_title(inference.category, page.language)
    words = inference.words if inference.words in inference.category else ""
    start = passage.rindex(words or inference.category)
    evidence = Evidence(
        READER,
        page.title,
        spot_url(page, "catlinks"),
        inference.rule,
        passage=passage,
        marks=((start, start + len(words or inference.category)),),
        site=page.site,
    )
    datatype = "time" if isinstance(inference.value, Time) else "wikibase-item"
    statement = Statement(inference.property, inference.value, datatype)
    return Candidate(item.id, statement, evidence, inference.confidence, heuristic=RULES.heuristic)
