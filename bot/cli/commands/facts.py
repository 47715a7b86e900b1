"""`wikiglean facts`"""

import json
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli import options, prose_options
from bot.cli.terminal import printable
from core.errors import InputError

if TYPE_CHECKING:
    from bot.cli.corpus import Entry
    from core.readers.prose.reading import Stated


@click.command("facts")
@click.argument("file", type=options.EXISTING_FILE)
@options.title
@options.language
@click.option(
    "--min-confidence",
    type=options.PROBABILITY,
    default=0.4,
    show_default=True,
    help="Leave out what the text is less likely to state.",
)
@prose_options.frames
@prose_options.model
@click.option("--rules", is_flag=True, help="Use the frames' patterns alone, and no trained model.")
@options.as_json
@options.kb
@options.offline
def command(
    file: Path,
    title: str | None,
    language: str | None,
    min_confidence: float,
    frames: Path | None,
    model: Path | None,
    rules: bool,
    as_json: bool,
    kb: Path,
    offline: bool,
) -> None:
    """Show the facts that a text states. Nothing is vetted, stored or fetched.

    FILE is a page (.wiki, .html), an XML dump, or JSON Lines of pages or of {"id","text"}.
    Names are linked to items if there is an index.

    \b
    Examples:
      wikiglean facts telford.wiki --title "Thomas Telford"
      wikiglean facts sentences.jsonl --json --min-confidence 0.9
    """
    from bot.cli.corpus import Corpus, optional_index
    from core.readers.prose.extractor import load_extractor
    from core.readers.prose.reading import read_facts
    from core.readers.prose.records import is_asserted

    texts = facts = 0
    with optional_index(kb) as knowledge:
        corpus = Corpus([file], knowledge, language, title)
        for entry in corpus:
            code = entry.document.page.language
            extractor = load_extractor(code, frames, model, rules)
            if not extractor.frames and not texts:
                raise InputError(f"the language {code!r} has no frames; name a file with --frames")
            read = read_facts(entry.document, knowledge, extractor, min_confidence)
            found = [stated for stated in read if is_asserted(stated, min_confidence)]
            for record in _records(entry, found):
                if as_json:
                    click.echo(json.dumps(record))
                elif record["facts"]:
                    click.echo(_in_words(record))
            texts, facts = texts + 1, facts + len(found)
    click.echo(f"Texts: {texts}. Facts: {facts}. Skipped: {len(corpus.skipped)}.", err=True)
    if corpus.skipped and not texts:
        raise SystemExit(1)


def _records(entry: "Entry", found: list["Stated"]) -> Iterator[dict[str, Any]]:
    """One record for a line of text; for a page, one for each paragraph that has a fact."""
    from core.readers.prose.records import fact_to_json

    if entry.id is not None:
        yield {"id": entry.id, "facts": list(map(fact_to_json, found))}
        return
    document = entry.document
    for number, own in groupby(found, lambda stated: stated.passage.number):
        text = document.paragraphs[number].content.text
        facts = list(map(fact_to_json, own))
        yield {"id": f"{document.page.title}#{number + 1}", "text": text, "facts": facts}


def _in_words(record: dict[str, Any]) -> str:
    heading = click.style(printable(str(record["id"])), bold=True)
    return "\n  ".join([heading, *(printable(_line(fact)) for fact in record["facts"])]) + "\n"


def _line(fact: dict[str, Any]) -> str:
    subject, value = _named(fact["subject"]), _named(fact["value"])
    main = f"{fact['confidence']:.2f}  {subject} — {fact['frame']}, {fact['property']} → {value}"
    return "; ".join([main, *(f"{q['property']} {_named(q['value'])}" for q in fact["qualifiers"])])


def _named(mention: dict[str, Any]) -> str:
    text = mention.get("literal") or mention["text"] or "(unsaid)"
    return f"{text} ({mention['item']})" if mention["item"] else str(text)
