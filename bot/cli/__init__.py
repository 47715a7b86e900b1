"""The `wikiglean` command."""

import importlib
import pkgutil
from typing import Any

import click

from bot.cli import commands
from core.errors import WikigleanError


class Commands(click.Group):
    """Turns a user's mistake into one line."""

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except WikigleanError as error:
            raise click.ClickException(str(error)) from error
        except click.UsageError as error:
            error.ctx = None  # with a context, click prints the usage as well
            raise
        except BrokenPipeError:
            raise  # click ends quietly when the reader of its output has gone
        except OSError as error:
            cause = f"{error.filename}: {error.strerror}" if error.filename else str(error)
            raise click.ClickException(cause) from error


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="wikiglean")
def main() -> None:
    """Turn wiki pages into referenced Wikidata statements."""
    from core.parallel import collect_garbage_seldom

    collect_garbage_seldom()


for module in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}."):
    main.add_command(importlib.import_module(module.name).command)
