"""Suggestions with real errors: each table is read by a model that was trained without it."""

from collections.abc import Iterator

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from bench.tables import corpus
from bench.tables.scorer import agrees
from bench.tables.train import training_cases
from bench.wt250 import fold_trainers
from core.documents.model import Document
from core.pipeline import Draft, finish
from core.readers.tables.description import Description
from core.readers.tables.records import description_to_json
from core.readers.tables.rows import apply_description
from core.suggestions.consistency import reconcile
from core.suggestions.model import sift
from core.suggestions.provenance import cite_page
from core.suggestions.vet import vet
from gadget_api.submission import Submission

TESTED = ("250WT, slice", "pages")


class Judged(Struct):
    """The suggestions of one pattern, and whether the gold has that pattern."""

    findings: Submission
    is_right: bool


def judged_patterns() -> list[Judged]:
    """Made on first use, which takes some minutes, and kept beside the indexes."""
    path = corpus.index_path("slice").with_name("review.json")
    if not path.exists():
        path.write_bytes(msgspec.json.encode(list(_out_of_fold())))
    return msgspec.json.decode(path.read_bytes(), type=list[Judged])


def _out_of_fold() -> Iterator[Judged]:
    cases = training_cases()
    for fold, trainer in enumerate(fold_trainers(cases)):
        model = trainer.train()
        for case in cases:
            example = case.example
            if example.fold == fold and example.golds and example.source in TESTED:
                description = model.describe(case.evidence, corpus.index(example.index))
                yield from _judge(example, description)


def _judge(example: corpus.Example, description: Description) -> Iterator[Judged]:
    kb, table = corpus.index(example.index), example.table
    statements = description_to_json(description)["statements"]
    for pattern, statement in zip(description.patterns, statements, strict=True):
        candidates = sift(apply_description(table, Description(patterns=(pattern,)), kb), [])
        vetted = sift(reconcile(sift(vet(candidates, kb, table.page.language), [])), [])
        findings = finish(Draft(Document(table.page), ("tables",), vetted, []), kb, cite_page)
        if findings.suggestions:
            is_right = agrees(kb, statement, example.golds)
            yield Judged(Submission.of(replace(findings, drops=())), is_right)
