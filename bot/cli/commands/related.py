"""`wikiglean related`"""

import json
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from bot.cli import options
from bot.cli.terminal import printable
from core.errors import InputError

if TYPE_CHECKING:
    from core.related.articles import Article
    from core.related.recommender import Recommendation

_HEADLINE = 80


@click.command("related")
@click.argument(
    "paths",
    metavar="FILE...",
    nargs=-1,
    required=True,
    type=click.Path(exists=True, path_type=Path),
)
@click.option(
    "--top", type=click.IntRange(1), default=5, show_default=True, help="How many for each article."
)
@click.option("--for", "wanted", metavar="ID", multiple=True, help="Only for this id or title.")
@click.option(
    "--min-score", type=options.PROBABILITY, default=0.0, help="Leave out what is less related."
)
@click.option(
    "--model",
    metavar="NAME|FOLDER",
    envvar="WIKIGLEAN_ENCODER",
    help="A sentence encoder in ONNX.  [default: Xenova/all-MiniLM-L6-v2, for English]",
)
@click.option("--no-model", is_flag=True, help="Use no encoder, and LSA in its place.")
@options.language
@options.as_json
@options.kb
@options.offline
def command(
    paths: tuple[Path, ...],
    top: int,
    wanted: tuple[str, ...],
    min_score: float,
    model: str | None,
    no_model: bool,
    language: str | None,
    as_json: bool,
    kb: Path,
    offline: bool,
) -> None:
    """Recommend, for each article, others among them, and say why.

    FILE is an XML dump, JSON Lines of pages or of {"id","text"}, an RSS or Atom feed, a saved
    page (.wiki, .html) or a folder of them. With an index, names are linked to items and the
    reasons come from their statements; without one, from shared words. Nothing is stored, and
    nothing is fetched but the encoder (23 MB, once).

    \b
    Examples:
      wikiglean related news.rss --top 3
      wikiglean related enwiki-pages.xml.bz2 --for "Ang Lee" --json
    """
    from bot.cli.articles import encode_articles, read_articles
    from bot.cli.corpus import optional_index
    from bot.run.tally import breakdown
    from core.related.recommender import Recommender

    reasons: Counter[str] = Counter()
    with optional_index(kb) as knowledge:
        articles = read_articles(paths, knowledge, language)
        numbers = [_place_of(name, articles) for name in wanted] or range(len(articles))
        encoded = None if no_model else encode_articles(articles, model, offline)
        recommender = Recommender(articles, knowledge, encoded[1] if encoded else None)
        for number in numbers:
            found = recommender.related(number, top, min_score)
            reasons.update(each.basis or "unexplained" for each in found)
            click.echo((_as_json if as_json else _in_words)(articles[number], found))
    means = ["words", *([encoded[0]] if encoded else ["LSA"] * (recommender.meanings is not None))]
    linked = sum(bool(article.items) for article in articles)
    items = (
        f"items (found in {linked:,} articles)" if knowledge else "no items, for lack of an index"
    )
    click.echo(
        f"Articles: {len(articles):,}. Compared by {', '.join(means)} and {items}.", err=True
    )
    click.echo(f"Recommendations: {breakdown(reasons)}", err=True)


def _place_of(name: str, articles: Sequence["Article"]) -> int:
    for names in ([str(each.id) for each in articles], [each.title for each in articles]):
        if name in names:
            return names.index(name)
    raise InputError(f"no article has the id or title {name!r}")


def _as_json(article: "Article", found: list["Recommendation"]) -> str:
    return json.dumps({"id": article.id, "related": list(map(_record, found))})


def _record(found: "Recommendation") -> dict[str, Any]:
    connection = found.connection
    return {
        "id": found.article.id,
        "score": round(found.score, 4),
        "explanation": found.explanation,
        "basis": found.basis,
        "item": connection and connection.target,
        "statements": [
            {"item": fact.subject, "property": fact.property, "value": fact.value}
            for fact in (connection.facts if connection else ())
        ],
    }


def _in_words(article: "Article", found: list["Recommendation"]) -> str:
    lines = [click.style(_headline(article), bold=True)]
    for each in found:
        lines.append(f"  {each.score:.2f}  {_headline(each.article)}")
        lines += [f"        {printable(each.explanation)}"] if each.explanation else []
    return "\n".join(lines if found else [*lines, "  Nothing is related."]) + "\n"


def _headline(article: "Article") -> str:
    opening = article.text.strip().partition("\n")[0][:_HEADLINE]
    return printable(article.title or f"{article.id}: {opening}")
