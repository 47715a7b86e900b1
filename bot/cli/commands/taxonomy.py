"""`wikiglean taxonomy`"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from bot.cli import options
from bot.cli.wiki_options import wiki_options
from bot.wiki.settings import Settings
from core.taxonomy import DEFAULT_MIN_LANGUAGES

if TYPE_CHECKING:
    from core.taxonomy.build import Taxonomy


@click.command("taxonomy")
@click.argument("paths", metavar="FILE...", nargs=-1, type=options.EXISTING_FILE)
@click.option("--category", "roots", multiple=True, help="Read this tree from the live wiki.")
@click.option(
    "--depth", type=click.IntRange(0), default=2, show_default=True, help="Levels below --category."
)
@click.option(
    "--format",
    "form",
    type=click.Choice(["tree", "jsonl", "ttl"]),
    default="tree",
    show_default=True,
    help="A tree to read, JSON Lines (as --json) or Turtle.",
)
@options.as_json
@click.option(
    "--min-languages",
    type=click.IntRange(0),
    default=DEFAULT_MIN_LANGUAGES,
    show_default=True,
    help="The language links that make a category prominent, where the input has any.",
)
@options.language
@options.kb
@options.offline
@wiki_options
def command(
    paths: tuple[Path, ...],
    roots: tuple[str, ...],
    depth: int,
    form: str,
    as_json: bool,
    min_languages: int,
    language: str | None,
    kb: Path,
    offline: bool,
    settings: Settings,
) -> None:
    """Turn a wiki's categories into classes, and give each page its types.

    A FILE is a TSV of category links, an XML dump, or the SQL dump of a table: page, categorylinks
    and linktarget, and if you have them page_props and langlinks. An index is not needed; with
    one, more classes get their Wikidata item.

    \b
    Examples:
      wikiglean taxonomy itwiki-latest-{page,categorylinks,linktarget}.sql.gz --json
      wikiglean taxonomy --category "Bridges in Scotland" --contact you@example.org
    """
    from bot.cli.category_files import read_files
    from bot.cli.corpus import optional_index
    from bot.cli.progress import progress_bar
    from core.taxonomy.build import build_taxonomy
    from core.taxonomy.output import FORMATS

    if bool(paths) == bool(roots):
        raise click.UsageError("name either files or a --category")
    if roots and offline:
        raise click.UsageError("--category needs the wiki, so it cannot be used --offline")
    if as_json and form == "ttl":
        raise click.UsageError("choose either --json or --format ttl")
    with optional_index(kb) as index:
        if paths:
            graph = read_files(paths, language)
        else:
            from bot.wiki.categories import fetch_graph

            with progress_bar("Categories") as advance:
                graph = fetch_graph(settings, roots, language, depth, advance)
        taxonomy = build_taxonomy(graph, index, min_languages)
    lines = FORMATS["jsonl" if as_json else form](taxonomy)
    sys.stdout.buffer.writelines(f"{line}\n".encode() for line in lines)
    click.echo(_summary(taxonomy), err=True)


def _summary(taxonomy: "Taxonomy") -> str:
    nodes = taxonomy.nodes
    return (
        f"{len(nodes.phrase):,} categories: {(~nodes.is_content).sum():,} hidden or for "
        f"maintenance, {nodes.is_leaf.sum():,} leaves, {nodes.is_prominent.sum():,} prominent. "
        f"{len(taxonomy.hierarchy.graph):,} classes, {len(taxonomy.items):,} with an item."
    )
