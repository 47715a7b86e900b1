"""What `wikiglean upload` does and says: lines about suggestions to stdout, the rest to stderr."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import click

from bot.cli.terminal import printable
from bot.publish import exported, quickstatements
from bot.publish.plan import make_plan, publishable
from bot.publish.uploader import Failed, Saved, Uploader
from bot.wiki.account import Account, seconds_between_edits
from bot.wiki.errors import WikiError
from bot.wiki.repository import Repository
from bot.wiki.settings import QUICKSTATEMENTS_API, WIKIDATA_API, host
from core.errors import WikigleanError
from core.literals import describe_statement
from core.suggestions.model import State, Suggestion
from core.suggestions.standing import Skip, Step
from core.suggestions.store import Filters, Store

_TOKEN = "WIKIGLEAN_QUICKSTATEMENTS_TOKEN"


@dataclass(frozen=True)
class Upload:
    """One use of the command. Offline there is no `repository`."""

    store: Store
    repository: Repository | None
    filters: Filters
    limit: int
    confirmed: bool

    def by_editing(self, unreviewed: bool, rate: float | None) -> None:
        """Show the plan and, if confirmed, carry it out under the user's own login."""
        suggestions = publishable(self.store, self.filters, unreviewed)
        plan = make_plan(self.repository, suggestions, self.limit)
        self._show(plan)
        if not (self.confirmed and self.repository and plan):
            return
        account = Account(self.repository)
        if unreviewed and not account.is_bot:
            raise WikigleanError(
                f"--unreviewed is for approved bots; {account.name} has no bot right"
            )
        pause = 60 / rate if rate else seconds_between_edits()
        _carry_out(Uploader(self.store, self.repository, account, pause), plan)

    def by_quickstatements(self, api: str, user: str) -> None:
        """Show the plan and, if confirmed, hand it over as one batch."""
        if self.repository and api == QUICKSTATEMENTS_API and self.repository.api != WIKIDATA_API:
            raise WikigleanError("that QuickStatements edits Wikidata; see --quickstatements-api")
        approved = publishable(self.store, self.filters, unreviewed=False)
        waiting = quickstatements.not_handed_over(self.store, approved)
        plan, batch = quickstatements.spell(
            self.store, make_plan(self.repository, waiting, self.limit)
        )
        self._show(plan)
        if not (self.confirmed and self.repository and batch):
            return
        if not (token := os.environ.get(_TOKEN, "").strip()):
            raise WikigleanError(f"set {_TOKEN} to the token on your page in QuickStatements")
        login = quickstatements.Login(api, user, token)
        page = quickstatements.hand_over(self.store, self.repository.client, login, batch)
        _say(f"Handed over: {page}\nWhen it is done, run `wikiglean upload --find-exported`.")

    def find_exported(self) -> None:
        """Say which exported suggestions have reached the wiki."""
        assert self.repository
        counts: Counter[bool] = Counter()
        for suggestion, arrived in exported.find_exported(self.store, self.repository):
            counts[arrived] += 1
            if arrived:
                _print("found", suggestion)
        _say(f"Found {counts[True]:,} on the wiki; {counts[False]:,} exported are not there yet.")

    def _show(self, plan: Sequence[Step]) -> None:
        for suggestion, skip in plan:
            unreviewed = "unreviewed" if suggestion.state is State.PENDING else ""
            _print(
                "skip" if skip else suggestion.outcome, suggestion, skip.why if skip else unreviewed
            )
        edits = sum(not step.skip for step in plan)
        where = (
            f"on {host(self.repository.api)}" if self.repository else "(not held against the wiki)"
        )
        capped = " That is the --limit; more may be waiting." if edits == self.limit else ""
        _say(f"Plan: {edits:,} to save {where}, {len(plan) - edits:,} to skip.{capped}")
        if not plan:
            _say("Suggestions are approved in `wikiglean serve`.")
        elif not self.confirmed:
            _say("Nothing was edited; --yes carries it out.")


def _carry_out(uploader: Uploader, plan: Sequence[Step]) -> None:
    counts: Counter[type] = Counter()
    try:
        for step in plan:
            result = uploader.carry_out(step)
            counts[type(result)] += 1
            if isinstance(result, Saved):
                _print("saved", step.suggestion, f"revision {result.revision} by {result.user}")
            elif result != step.skip:
                _print(
                    "failed" if isinstance(result, Failed) else "skip", step.suggestion, result.why
                )
    except WikiError as error:
        raise WikiError(f"stopped, and the rest is left for another run: {error}") from error
    finally:
        _say(
            f"Saved {counts[Saved]:,}, skipped {counts[Skip]:,}, failed {counts[Failed]:,}"
            f" (EditGroups batch CB/{uploader.batch})."
        )
    if counts[Failed]:
        raise WikigleanError("the wiki refused some edits; their suggestions stay as they were")


def _print(kind: str, suggestion: Suggestion, note: str = "") -> None:
    name = f"{suggestion.item} {suggestion.labels.get(suggestion.item, '')}".strip()
    words = describe_statement(suggestion.statement, suggestion.labels, "en")
    line = f"{kind}: {name} – {words}" + (f" [{note}]" if note else "")
    click.echo(printable(line))


def _say(text: str) -> None:
    click.echo(text, err=True)
