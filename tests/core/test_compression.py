import bz2
import gzip
import lzma
from pathlib import Path

import pytest

from core.compression import inner_suffix, open_compressed, zstd
from core.errors import InputError

TEXT = b"".join(b"line %d\n" % number for number in range(20_000))
PACKERS = {".gz": gzip.compress, ".bz2": bz2.compress, ".xz": lzma.compress, ".zst": zstd.compress}


@pytest.mark.parametrize(
    ("suffix", "pack"), [*PACKERS.items(), (".GZ", gzip.compress), ("", bytes)]
)
def test_joined_streams_read_as_one_and_report_progress(tmp_path, suffix, pack):
    path = tmp_path / f"dump{suffix}"
    path.write_bytes(pack(TEXT) + pack(b"end"))
    steps = []
    with open_compressed(path, steps.append) as file:
        assert b"".join(file) == TEXT + b"end"
    assert sum(steps) == path.stat().st_size


@pytest.mark.parametrize("suffix", PACKERS)
@pytest.mark.parametrize(
    ("spoil", "cause"),
    [(lambda data: data[: len(data) // 2], "cut short"), (lambda _: TEXT, "cannot be unpacked")],
)
def test_a_spoilt_file_is_named(tmp_path, suffix, spoil, cause):
    path = tmp_path / f"dump{suffix}"
    path.write_bytes(spoil(PACKERS[suffix](TEXT)))
    with pytest.raises(InputError, match=f"dump.*{cause}"), open_compressed(path) as file:
        file.read()


@pytest.mark.parametrize("name", ["pages.xml", "pages.xml.bz2", "2024.01.PAGES.XML.GZ"])
def test_inner_suffix(name):
    assert inner_suffix(Path(name)) == ".xml"
