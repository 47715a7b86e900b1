"""Plain text through the prose reader."""

from core.documents.model import Document, Page, Paragraph, Text
from core.readers.prose.extractor import load_extractor
from core.readers.prose.reading import read_facts
from core.readers.prose.records import fact_to_json, is_asserted

SHIPS = """
[launch]
roles = { ship = "ship", yard = "settlement" }
patterns = ["{ship} be launched at {yard}"]
statements = ["ship P1071 yard, P585 time"]
"""


def plain_document(text, language="en"):
    return Document(Page("", language), paragraphs=[Paragraph(Text(text))])


def facts_in(text, language="en", least=0.5, kb=None, **extractor):
    """The records that `wikiglean facts` would give."""
    found = read_facts(
        plain_document(text, language), kb, load_extractor(language, **extractor), least
    )
    return [fact_to_json(stated) for stated in found if is_asserted(stated, least)]


def worded(fact):
    """A fact as `subject P19 value, P580 qualifier`, in the text's own words."""
    main = f"{fact['subject']['text']} {fact['property']} {fact['value']['text']}".strip()
    return ", ".join([main, *(f"{q['property']} {q['value']['text']}" for q in fact["qualifiers"])])
