"""Options of the commands that read prose."""

from pathlib import Path

import click

from bot.cli.options import EXISTING_FILE

frames = click.option(
    "--frames", type=EXISTING_FILE, help="A TOML file of frames, beside those that ship."
)
model = click.option(
    "--model", type=EXISTING_FILE, help="A model from `wikiglean train`, before the one that ships."
)


def check(frames: Path | None, model: Path | None, language: str | None) -> None:
    """A bad file stops a run at its start, and not each of its pages."""
    if frames or model:
        from core.readers.prose.extractor import load_extractor

        load_extractor(language or "en", frames, model)
