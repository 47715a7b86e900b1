"""Options of the commands that go online."""

import functools
from collections.abc import Callable
from typing import Any

import click

from bot.wiki.settings import Settings

_NUMBER = {"type": click.FloatRange(0), "show_default": True}
_OPTIONS: dict[str, dict[str, Any]] = {
    "contact": {"help": "Your email address, a URL or User:Name, for the User-Agent."},
    "wiki_api": {"metavar": "URL", "help": "The api.php of a wiki other than Wikipedia."},
    "wikibase_api": {"metavar": "URL", "help": "The api.php of a Wikibase other than Wikidata."},
    "pace": _NUMBER | {"metavar": "SECONDS", "help": "The pause between requests."},
    "max_wait": _NUMBER | {"metavar": "SECONDS", "help": "How long to wait for a busy wiki."},
    "max_age": _NUMBER | {"metavar": "HOURS", "help": "How long a cached item is trusted."},
}


def wiki_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add the options, which the command receives as one `settings: Settings`."""

    @functools.wraps(command)
    def with_settings(*arguments: Any, **options: Any) -> Any:
        settings = Settings(**{name: options.pop(name) for name in _OPTIONS})
        return command(*arguments, settings=settings, **options)

    for name, details in reversed(_OPTIONS.items()):
        flag, variable = f"--{name.replace('_', '-')}", f"WIKIGLEAN_{name.upper()}"
        click.option(flag, default=getattr(Settings, name), envvar=variable, **details)(
            with_settings
        )
    return with_settings
