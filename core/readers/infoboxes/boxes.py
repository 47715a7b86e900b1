"""Which of a page's infoboxes are about its subject."""

from collections import Counter
from collections.abc import Callable, Iterator

from core.documents.model import Document, Template
from core.lexicon.kinds import family, kind_of
from core.readers.infoboxes.words import WORDS, spaced
from core.text.words import folded_words
from core.wikibase import Entity

_FOR_ANYTHING = "infobox"  # the base template, and every box in served HTML
_PAGES_TO_KNOW_A_TEMPLATE = 3
_MIN_SHARE_OF_PAGES = 0.15


def subject_boxes(
    document: Document, subject: Entity, is_box: Callable[[Template], bool]
) -> Iterator[tuple[Template, bool]]:
    """Each box, and whether it describes the subject.

    The first one does if it stands in the lead, and so do those that it embeds, unless they name
    something else. A soundtrack often bears its film's name, so a later box counts only on a
    person's page and under that person's name.
    """
    titles = [document.page.title.partition(" (")[0], *subject.names(document.page.language)]
    own = [folded_words(title) for title in titles]
    is_first, outer_is_own = True, False
    for box in filter(is_box, document.templates):
        name = folded_words(_name(box))
        if is_first and box.in_lead:
            is_own = not name or any(set(name) & set(title) for title in own)
        elif box.embedded or not WORDS.continues.isdisjoint(box.parameters):
            is_own = outer_is_own and (not name or name in own)
        else:
            is_own = name in own and (is_first or kind_of(subject) == "person")
        if not box.embedded:
            outer_is_own = is_own
        is_first = False
        yield box, is_own


def fitting_kind(template: str, pages: Counter[str], kind: str) -> str | None:
    """The subject's kind, unless the template's `pages` are seldom of that sort.

    A subject of unknown kind is taken for what the template usually describes.
    """
    known = Counter({other: times for other, times in pages.items() if other})
    if template == _FOR_ANYTHING or known.total() < _PAGES_TO_KNOW_A_TEMPLATE:
        return kind
    if not kind:
        return max(sorted(known), key=known.__getitem__)
    alike = sum(times for other, times in known.items() if _sort(other) == _sort(kind))
    return kind if alike >= _MIN_SHARE_OF_PAGES * known.total() else None


def _sort(kind: str) -> str:
    """A city may have a region's box, but a film does not have an album's."""
    return kind if family(kind) == "work" else family(kind)


def _name(box: Template) -> str:
    names = (box.parameters[key] for key in box.parameters if spaced(key) in WORDS.names)
    # A served box has no row for its name, and a row "Title" holds something else.
    return "" if box.by_label else next((name.text for name in names if name.text), "")
