"""Reading a Wikidata JSON dump in blocks that workers can take apart independently."""

import codecs
import io
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any, BinaryIO, NamedTuple, TypedDict

import msgspec

from core.errors import InputError, LimitError
from core.kb.schema import Rows
from core.kb.scope import Scope
from core.wikibase import wire

BLOCK_BYTES = 1 << 18  # larger ones cost more in page faults than they save in hand-overs
MAX_LINE_BYTES = 32 << 20  # Wikidata's largest entities take about a quarter of this


class Block(NamedTuple):
    """What some whole lines held."""

    rows: Rows
    left_out: int
    faults: list[tuple[int, str]]  # unreadable lines, counted from 1 within the block
    lines: int


def blocks(dump: BinaryIO) -> Iterator[bytes]:
    """Whole lines, a block at a time. Raises InputError if an array is never closed."""
    first = last = b""
    while block := dump.read(BLOCK_BYTES):
        rest = dump.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise LimitError(f"{dump.name} has a line of over 32 MB; a dump has one entity a line")
        block += rest
        if not first:
            block = block.removeprefix(codecs.BOM_UTF8)
            first = block.lstrip()[:1]
        last = block[-64:].rstrip()[-1:] or last
        yield block
    if first == b"[" and last != b"]":
        raise InputError(f"{dump.name} is cut short: it has no closing ]")


def read_block(scope: Scope, block: bytes) -> Block:
    """The rows for the entities in scope."""
    decode = _decoder(scope)
    rows, left_out, faults = Rows(), 0, []
    number = 0
    for number, line in enumerate(io.BytesIO(block), 1):  # far quicker than `split`
        if not (text := line.strip(b"[], \t\r\n")):
            continue
        try:
            entity = decode(text)
            if scope.keeps(entity):
                rows.add(entity.model())
            else:
                left_out += 1
        except (ValueError, RecursionError) as error:
            faults.append((number, str(error)))
    return Block(rows, left_out, faults, number)


@cache
def _decoder(scope: Scope) -> Callable[[bytes], Any]:
    def only(keys: tuple[str, ...], value: Any) -> Any:
        return TypedDict("Only", dict.fromkeys(keys, value), total=False)  # type: ignore[operator]

    terms = only(scope.term_languages, wire.Term)
    aliases = only(scope.term_languages, list[wire.Term])
    sitelinks = only(scope.sites, wire.Sitelink)
    entity: Any = wire.Entity
    return msgspec.json.Decoder(entity[wire.Statement, terms, aliases, sitelinks]).decode
