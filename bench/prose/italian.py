"""The thesis's Italian gold standard, from raw text: `python -m bench.prose.italian`.

The frames were written with the half whose texts have an even CRC-32 in view. The other half was
only ever scored.
"""

import re
import zlib
from collections.abc import Sequence

import numpy as np

from bench.prose.corpora import Record, records
from core.readers.prose.extractor import Extractor, load_extractor, prevailing
from core.readers.prose.parts import TIMES, Part, Sentence

# The gold gives a sentence one frame. Where there are several, the first of these is the answer.
FRAMES = ("Sconfitta", "Vittoria", "Trofeo", "Stato", "Partita", "Attività")
LEAST_ROLE = 0.01

Role = tuple[str, str]  # a label and its words


def words(text: str) -> str:
    return " ".join(re.findall(r"\w+", text.lower()))


def chunk(sentence: Sentence, part: Part) -> str:
    """A phrase as the gold cuts it: a date with its preposition, and a period as one."""
    first = last = part
    if part.tag in TIMES:
        dates = [p for p in sentence.phrases if p.tag in TIMES and abs(p.index - part.index) <= 3]
        first = (
            next((p for p in dates if p.tag == "start" and p.index < part.index), part)
            if part.tag == "end"
            else part
        )
        last = (
            next((p for p in dates if p.tag == "end" and p.index > part.index), part)
            if part.tag == "start"
            else part
        )
        at = first.index
        while sentence.tag(at - 1) in ("prep", "article"):
            at -= 1
        first = sentence.parts[at]
    return words(sentence.text[first.start : last.end])


def predict(extractor: Extractor, text: str) -> tuple[str | None, set[Role]]:
    sentence = extractor.analyse(text)
    readings = [
        r for entry in extractor.evoke(sentence) for r in entry.readings if r.frame.name in FRAMES
    ]
    standing = prevailing(readings)
    frame = min((reading.frame.name for reading in standing), key=FRAMES.index, default=None)
    found = [item for r in standing if r.frame.name == frame for item in r.roles().items()]
    best = dict(sorted(found, key=lambda item: item[1][1]))
    said = {
        part: role
        for part, (role, score) in best.items()
        if score >= LEAST_ROLE and part.index >= 0
    }
    return frame, {
        (role, chunk(sentence, part))
        for part, role in said.items()
        if part.tag not in ("pronoun", "relative")
    }


def gold_roles(record: Record) -> set[Role]:
    return {
        (token[4], words(token[0])) for token in record["tokens"] if token[4] not in ("O", "LU")
    }


def partly(first: Role, second: Role) -> bool:
    one, other = f" {first[1]} ", f" {second[1]} "
    return first[0] == second[0] and (one in other or other in one)


def f1(counts: Sequence[int]) -> str:
    precision, recall = counts[0] / counts[1], counts[2] / counts[3]
    return f"{precision:.3f} {recall:.3f} {2 * precision * recall / (precision + recall):.3f}"


def main() -> None:
    extractor = load_extractor("it")
    gold = [record for record in records("thesis/soccer-it-gold") if record["text"]]
    for half, name in enumerate(("seen half", "unseen half")):
        own = [record for record in gold if zlib.crc32(record["text"].encode()) % 2 == half]
        lenient, strict, frames = np.zeros((3, 4), int)
        for record in own:
            frame, found = predict(extractor, record["text"])
            wanted = gold_roles(record)
            right = sum(any(partly(role, other) for other in wanted) for role in found)
            recalled = sum(any(partly(role, other) for other in found) for role in wanted)
            lenient += (right, len(found), recalled, len(wanted))
            strict += (len(found & wanted), len(found), len(found & wanted), len(wanted))
            frames += (frame == record["frame"], frame is not None, frame == record["frame"], 1)
        print(f"{name} ({len(own)} sentences): precision, recall, F1")
        print(f"  lenient {f1(lenient)}\n  strict  {f1(strict)}\n  frames  {f1(frames)}")


if __name__ == "__main__":
    main()
