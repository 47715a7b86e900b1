"""`wikiglean triggers`"""

import json
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import options, prose_options
from bot.cli.terminal import printable
from core.errors import InputError

if TYPE_CHECKING:
    from core.documents.model import Document

_PROPERTIES_SHOWN = 3


@click.command("triggers")
@click.argument("files", metavar="FILE...", nargs=-1, required=True, type=options.EXISTING_FILE)
@options.language
@click.option("--top", type=click.IntRange(1), default=40, show_default=True, help="How many.")
@click.option("--new", is_flag=True, help="Only the words that have no frame yet.")
@prose_options.frames
@options.as_json
@options.kb
@options.offline
def command(
    files: tuple[Path, ...],
    language: str | None,
    top: int,
    new: bool,
    frames: Path | None,
    as_json: bool,
    kb: Path,
    offline: bool,
) -> None:
    """Rank a corpus's verbs, to see which deserve a frame.

    A FILE holds pages, or JSON Lines of {"id","text"}. With an index, each verb comes with the
    properties that join the items on its two sides.

    \b
    Example:
      wikiglean triggers footballers.xml.bz2 --new --top 20
    """
    from bot.cli.corpus import Corpus, optional_index
    from core.readers.prose.extractor import load_extractor
    from core.readers.prose.triggers import line_up, rank_triggers

    with optional_index(kb) as knowledge:
        corpus = Corpus(files, knowledge, language)
        if not (first := next(iter(corpus), None)):
            raise InputError("there is no text to analyse")
        code = first.document.page.language
        extractor = load_extractor(code, frames, rules_only=True)

        def documents() -> Iterator["Document"]:
            return (entry.document for entry in corpus if entry.document.page.language == code)

        ranked = [t for t in rank_triggers(documents(), extractor) if not (new and t.frames)][:top]
        tallies = line_up(documents(), knowledge, extractor, ranked) if knowledge else {}
        for trigger in ranked:
            properties = dict(tallies.get(trigger, Counter()).most_common(_PROPERTIES_SHOWN))
            if as_json:
                click.echo(json.dumps({**trigger._asdict(), "properties": properties}))
                continue
            labels = knowledge.labels(properties, code) if knowledge else {}
            lined_up = ", ".join(
                f"{pid} {labels.get(pid, '')} ×{count}" for pid, count in properties.items()
            )
            evoked = ", ".join(trigger.frames) or "no frame"
            word = f"{trigger.score:6.2f} {trigger.occurrences:6}  {', '.join(trigger.forms):30}"
            line = f"{word} {evoked:24} {lined_up}"
            click.echo(printable(line).rstrip())
