"""Options of the commands that fetch pages off the wikis."""

import functools
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from bot.cli import options
from bot.web.settings import WebSettings
from bot.wiki.settings import Settings
from core.suggestions.thresholds import DEFAULT_FETCH_BUDGET

_HOST = re.compile(r"([\w.-]+|\[[0-9a-f:.]+\])(:\d{1,5})?")


def _hosts(_: click.Context, __: click.Parameter, names: tuple[str, ...]) -> tuple[str, ...]:
    for name in names:
        if not _HOST.fullmatch(name.lower()):
            raise click.BadParameter(f"{name!r} is not a host, such as localhost or localhost:8080")
    return tuple(name.lower() for name in names)


_OPTIONS = (
    click.option(
        "--saved-pages",
        type=click.Path(exists=True, file_okay=False, path_type=Path),
        envvar="WIKIGLEAN_SAVED_PAGES",
        help="A folder of saved web pages, listed in its pages.toml.",
    ),
    click.option(
        "--allow-host",
        "allowed_hosts",
        multiple=True,
        callback=_hosts,
        metavar="HOST[:PORT]",
        envvar="WIKIGLEAN_ALLOW_HOST",
        help="Fetch from this host although it is not public. May be repeated.",
    ),
    click.option(
        "--host-pace",
        type=click.FloatRange(0, 3600),
        default=WebSettings.host_pace,
        show_default=True,
        metavar="SECONDS",
        envvar="WIKIGLEAN_HOST_PACE",
        help="The pause between requests to one web site.",
    ),
)

source_tiers = click.option(
    "--source-tiers",
    type=options.EXISTING_FILE,
    envvar="WIKIGLEAN_SOURCE_TIERS",
    help="A TOML file of sites to prefer, to avoid or never to cite.",
)
fetch_budget = click.option(
    "--fetch-budget",
    type=click.IntRange(0),
    default=DEFAULT_FETCH_BUDGET,
    show_default=True,
    metavar="PAGES",
    help="The most web pages to fetch for one wiki page or item.",
)


def web_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, which the command receives as one `web: WebSettings`.

    The command also needs `--offline`. Put this below `wiki_options`, for their `--contact`.
    """

    @functools.wraps(command)
    def with_settings(*arguments: Any, **given: Any) -> Any:
        wiki: Settings = given.get("settings") or Settings(os.getenv("WIKIGLEAN_CONTACT"))
        web = WebSettings(
            offline=given["offline"],
            contact=wiki.header_contact() if wiki.contact and not given["offline"] else None,
            **{name: given.pop(name) for name in ("saved_pages", "allowed_hosts", "host_pace")},
        )
        return command(*arguments, web=web, **given)

    for option in reversed(_OPTIONS):
        option(with_settings)
    return with_settings
