"""Where in an infobox a value was read, and the sources that stand beside it."""

from msgspec.structs import replace

from core.documents.model import Page, Template
from core.linking.cells import LinkedCell
from core.readers.infoboxes.fields import Field
from core.suggestions.footnotes import footnote_leads, nearest_first
from core.suggestions.model import Evidence, Lead
from core.suggestions.provenance import spot_url

READER = "infoboxes"
_MAX_VALUE_LENGTH = 500


def box_evidence(page: Page, box: Template) -> Evidence:
    return Evidence(READER, page.title, spot_url(page, None), box.name, site=page.site)


def value_evidence(page: Page, field: Field, value: str, qualifying: dict[str, str]) -> Evidence:
    """A row of the parameter and of those that qualify it."""
    name = f"{field.name} ({field.label})" if field.label else field.name
    return replace(
        box_evidence(page, field.template),
        group=f"{field.template.name}, {field.name}",
        header=(name, *qualifying),
        cells=tuple(text[:_MAX_VALUE_LENGTH] for text in (value, *qualifying.values())),
        value_column=0,
        qualifier_columns=tuple(range(1, len(qualifying) + 1)),
    )


def leads(field: Field, line: LinkedCell, after: int) -> tuple[Lead, ...]:
    """The footnotes that follow the value on its line, then the parameter's, then its date's."""
    following = tuple(note for note in line.cell.footnotes if note.offset >= after)
    companions = [other.text for other in (field.sources, field.date) if other]
    return nearest_first(
        [
            *footnote_leads("cell", [replace(line.cell, footnotes=following)]),
            *footnote_leads("row", [field.text, *companions]),
        ]
    )
