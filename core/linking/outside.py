"""A page off Wikipedia, with its subject resolved once for all readers."""

from dataclasses import dataclass

from core.documents.model import Document
from core.documents.web import WebPage
from core.linking.profile import Profile
from core.linking.subjects import Subject
from core.suggestions.model import Drop, Evidence, Reason
from core.wikibase import Reference, Snak

SUBJECT_STEP = "subject"  # stands for the reader in the list of what was left out


@dataclass(frozen=True, kw_only=True)
class OutsideDocument(Document):
    """`page.item` is the subject, or None where that is unresolved."""

    web: WebPage
    profile: Profile
    subject: Subject
    identifier: Snak | None  # the page's own, on a site that Wikidata has a property for
    reference: Reference | None  # None for a page that may not be cited

    def unresolved(self) -> list[Drop]:
        """The entry that lists this page, if nobody knows whose it is."""
        if self.page.item:
            return []
        name = next(iter(self.profile.names), self.page.title)
        evidence = Evidence(
            SUBJECT_STEP, self.page.title, self.page.url, passage=self.subject.basis
        )
        return [Drop(Reason.UNRESOLVED, name, evidence)]
