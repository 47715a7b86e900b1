"""Reading a Wikidata JSON dump into rows, on every core."""

import codecs
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO, NamedTuple, TypedDict

import msgspec

from core.errors import InputError, LimitError
from core.kb.schema import Rows, compress_entity
from core.kb.scope import Scope
from core.parallel import parallel_map
from core.wikibase import wire

BLOCK_BYTES = 4 << 20
MAX_LINE_BYTES = 32 << 20
_TAIL_BYTES = 1024
_COMPRESS_ABOVE_BYTES = 4096  # of statements; less does not compress well

_Entity = wire.Entity[Any, Any, Any]


class Block(NamedTuple):
    """What some whole lines held."""

    rows: Rows
    left_out: int
    faults: list[tuple[int, str]]  # unreadable lines, counted from 1 within the block
    lines: int


def read_blocks(dump: BinaryIO, scope: Scope, workers: int | None) -> Iterator[Block]:
    """The entities in scope, in order. Raises InputError if an array is never closed.

    The text reaches the workers through a few scratch files that are written over and over:
    a pipe would wake both processes for every 64 kB, at the cost of the parsing itself.
    """
    with TemporaryDirectory(prefix="wikiglean-") as folder:
        free: list[Path] = []

        def filled_files() -> Iterator[Path]:
            for number, pieces in enumerate(_whole_lines(dump)):
                path = free.pop() if free else Path(folder, str(number))
                path.touch()
                with path.open("r+b") as file:
                    file.writelines(pieces)
                    file.truncate()
                yield path

        for path, block in parallel_map(partial(_read_file, scope), filled_files(), workers):
            free.append(path)
            yield block


def _whole_lines(dump: BinaryIO) -> Iterator[tuple[bytes, bytes]]:
    first = tail = b""
    while text := dump.read(BLOCK_BYTES):
        rest = dump.readline(MAX_LINE_BYTES)
        if len(rest) == MAX_LINE_BYTES:
            raise LimitError(f"{dump.name} has a line of over 32 MB; a dump has one entity a line")
        if not first:
            text = text.removeprefix(codecs.BOM_UTF8)
            first = text.lstrip()[:1]
        tail = (tail + text[-_TAIL_BYTES:] + rest[-_TAIL_BYTES:])[-_TAIL_BYTES:]
        yield text, rest
    if first == b"[" and tail.split()[-1:] != [b"]"]:
        raise InputError(f"{dump.name} is cut short, or does not have one entity a line")


def _read_file(scope: Scope, path: Path) -> tuple[Path, Block]:
    decode = _decoder(scope)
    rows, left_out, faults, number = Rows(), 0, [], 0
    with path.open("rb", buffering=1 << 18) as file:
        for number, line in enumerate(file, 1):
            if not (text := line.strip(b"[], \t\r\n")):
                continue
            try:
                entity = decode(text)
                if entity.type is None:
                    raise ValueError("an entity has no type")
                if scope.keeps(entity):
                    _add(rows, entity)
                else:
                    left_out += 1
            except (ValueError, RecursionError) as error:
                faults.append((number, str(error)))
    return path, Block(rows, left_out, faults, number)


def _add(rows: Rows, entity: _Entity) -> None:
    if entity.claims and sum(map(len, entity.claims.values())) > _COMPRESS_ABOVE_BYTES:
        rows.add(entity.model(only=()), compress_entity(entity))
    else:
        rows.add(entity.model())


@cache
def _decoder(scope: Scope) -> Callable[[bytes], _Entity]:
    def only(keys: tuple[str, ...], value: Any) -> Any:
        return TypedDict("Only", dict.fromkeys(keys, value), total=False)  # type: ignore[operator]

    terms = only(scope.term_languages, wire.Term)
    aliases = only(scope.term_languages, list[wire.Term])
    sitelinks = only(scope.sites, wire.Sitelink)
    shape: Any = wire.Entity
    return msgspec.json.Decoder(shape[terms, aliases, sitelinks]).decode
