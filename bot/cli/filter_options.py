"""Options that choose suggestions. They arrive under the names of the fields of `Filters`."""

import re
from collections.abc import Callable
from typing import Any

import click


def _ids(_: click.Context, option: click.Parameter, values: tuple[str, ...]) -> list[str]:
    letter = "Q" if option.name == "items" else "P"
    ids = [each.upper() for value in values for each in value.replace(",", " ").split()]
    for each in ids:
        if not re.fullmatch(f"{letter}[0-9]+", each):
            raise click.BadParameter(f"{each!r} is not an id such as {letter}42")
    return ids


def _titles(_: click.Context, __: click.Parameter, values: tuple[str, ...]) -> list[str]:
    return [*values, *(title.replace("_", " ") for title in values)]


property_option = click.option(
    "--property", "properties", multiple=True, callback=_ids, help="Only this property."
)
_OPTIONS = [
    click.option("--item", "items", multiple=True, callback=_ids, help="Only about this item."),
    property_option,
    click.option(
        "--page",
        "pages",
        multiple=True,
        callback=_titles,
        help="Only from the page with this title.",
    ),
    click.option("--reader", "readers", multiple=True, help="Only from this reader."),
    click.option(
        "--run", "runs", multiple=True, type=int, help="Only from the run with this number."
    ),
]


def filter_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --item, --property, --page, --reader and --run, each of which can be repeated."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command
