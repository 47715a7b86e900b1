"""What the trained classifiers see of a phrase, and of a pair of phrases."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from core.readers.prose.clauses import VERBS, subject_of
from core.readers.prose.frames import Frame
from core.readers.prose.parts import PHRASES, Part, Sentence
from core.readers.prose.rules import Evoked
from core.readers.prose.sorts import SORTS

_CONTENT = frozenset({"verb", "gerund", "word", "term", "definite"})
_SKIPPED = frozenset({"article", "filler"})
_SMALL = frozenset({"prep", "mark", "and"})
_STEPS = (1, 2, 3, 5, 8, 13)
_LONGEST_PATH = 7


def _step(distance: int) -> int:
    return sum(distance > step for step in _STEPS)


def _key(part: Part) -> str:
    if part.tag == "name":
        return f"<{max(part.sorts, key=part.sorts.__getitem__)}>"
    if part.tag == "pronoun":
        owner = "'s" if part.possessor else ""
        return f"<it{owner}>" if part.kind == "thing" else f"<he{owner}>"
    if part.tag == "term" and part.kind in ("nationality", "occupation"):
        return f"<{part.kind}>"
    return part.word or f"<{part.tag}>"


class View:
    """A sentence as the classifiers see it."""

    def __init__(self, sentence: Sentence, evoked: Sequence[Evoked]) -> None:
        self.sentence = sentence
        self.readings = [reading for entry in evoked for reading in entry.readings]
        self.keys = [_key(part) for part in sentence.parts]
        self._contexts: dict[Part, list[str]] = {}

    def key(self, index: int) -> str:
        return self.keys[index] if 0 <= index < len(self.keys) else "|"

    @cached_property
    def subjects(self) -> dict[int, int]:
        """The referent of each verb's subject, by the verb's index."""
        verbs = (p.index for p in self.sentence.parts if p.tag in VERBS and p.word != "as")
        found = {verb: subject_of(self.sentence, verb, False).part for verb in verbs}
        return {verb: part.referent for verb, part in found.items() if part}

    @cached_property
    def claims(self) -> dict[Part, dict[tuple[str, str], float]]:
        """The rules' score for each phrase, by frame and role."""
        claims: dict[Part, dict[tuple[str, str], float]] = defaultdict(dict)
        for reading in self.readings:
            for role, scores in reading.fillers.items():
                key = reading.frame.name, role
                for part, score in scores.items():
                    claims[part][key] = max(score, claims[part].get(key, 0))
        return claims

    def rule_score(self, part: Part, frame: Frame, role: str) -> float:
        return self.claims[part].get((frame.name, role), 0)

    def context(self, part: Part) -> list[str]:
        """What any classifier sees of a phrase."""
        if part not in self._contexts:
            self._contexts[part] = self._context(part)
        return self._contexts[part]

    def _content_before(self, index: int) -> list[str]:
        parts = self.sentence.parts[max(0, index - 12) : index]
        return [self.keys[part.index] for part in reversed(parts) if part.tag in _CONTENT]

    def _context(self, part: Part) -> list[str]:
        key, at, cue = self.key, part.index, part.cue
        opening = self.sentence.parts[part.head].opening
        before = self._content_before(opening)
        words = (
            self.sentence.written(part).lower().split()
            if part.tag in ("name", "term")
            else [part.word]
        )
        verb = next(
            (p.word for p in reversed(self.sentence.parts[:opening]) if p.tag == "verb"), ""
        )
        return [
            "bias",
            f"is {key(at)}",
            f"form {part.tag} {part.possessor:d}{part.modifier:d}{part.within:d}{part.depth > 0:d}",
            f"cue {cue} {key(at)}",
            f"l {key(at - 1)}",
            f"ll {key(at - 2)} {key(at - 1)}",
            f"r {key(at + 1)}",
            f"rr {key(at + 1)} {key(at + 2)}",
            f"r2 {key(at + 2)}",
            f"o {key(opening - 1)} {cue}",
            f"oo {key(opening - 2)} {key(opening - 1)} {cue}",
            f"verb {verb} {cue}",
            f"noun {before[0] if before else ''} {cue}",
            *(
                f"looks {sort} {int(share * 4)}"
                for sort, share in part.sorts.items()
                if share > 0.1
            ),
            *(
                f"claim {frame} {role}"
                for (frame, role), score in self.claims[part].items()
                if score > 0.6
            ),
            f"subject {part.referent in self.subjects.values()}",
            *(f"near {word}" for word in before[:3]),
            *(f"mod {key(index)}" for index in range(opening, part.head)),
            *(f"has {word}" for word in words if part.tag not in ("time", "start", "end")),
        ]

    def of_role(self, part: Part, triggers: Sequence[int], rule: float) -> list[str]:
        """For the role classifier: a phrase, and the frame's triggers nearest to it."""
        at = part.index
        features = [*self.context(part), f"rule {int(rule * 4.4)}"]
        before = max((index for index in triggers if index <= at), default=None)
        after = min((index for index in triggers if index > at), default=None)
        for side, trigger in (("<", before), (">", after)):
            if trigger is None:
                features.append(f"none {side}")
            else:
                word, step = self.key(trigger), _step(abs(trigger - at))
                features += [
                    f"t{side} {word} {part.cue}",
                    f"t{side} {word} {step // 2}",
                    f"d{side} {step} {self.key(at)}",
                ]
        return features

    def of_pair(self, subject: Part, value: Part) -> list[str]:
        """For the frame classifier: the words that lead from one phrase to the other."""
        left, right = sorted((subject.index, value.index))
        way = ">" if left == subject.index else "<"
        path = [self.keys[part.index] for part in self._path(left, right)]
        frame = f"{way} {self.key(left)} {self.key(right)}"
        features = ["bias", frame, f"d {way} {_step(len(path))}"]
        features += [f"first {way} {' '.join(path[:size])}" for size in (1, 2)]
        features += [f"last {way} {' '.join(path[-size:])}" for size in (1, 2, 3)]
        features += [f"w {way} {word}" for word in dict.fromkeys(path)]
        features += [f"before {way} {self.key(left - 1)}", f"after {way} {self.key(right + 1)}"]
        if len(path) <= _LONGEST_PATH:
            features.append(f"path {way} {' '.join(path)}")
        return features

    def shape(self, subject: Part, value: Part, triggers: Sequence[int]) -> list[str]:
        """The way between two phrases with its full words blanked, which all frames share."""
        left, right = sorted((subject, value), key=lambda part: part.index)
        parts = self.sentence.parts

        def blanked(part: Part) -> str:
            if part.index in triggers:
                return f"T{part.tag}"
            if part.referent in (subject.referent, value.referent):
                return "S" if part.referent == subject.referent else "V"
            return part.word if part.tag in _SMALL else part.tag

        way = ">" if left is subject else "<"
        ends = [f"{p.tag} {p.possessor:d}{p.modifier:d}{bool(p.cue):d}" for p in (left, right)]
        path = [step for step, _ in groupby(map(blanked, self._path(left.index, right.index)))]
        before = [blanked(part) for part in parts[max(0, left.opening - 1) : left.index]]
        after = [blanked(part) for part in parts[right.index + 1 : right.index + 3]]
        steps = ["L", *path, "R"]
        features = [
            " ".join(ends),
            f"{ends[0]} {' '.join(path[:2])}",
            f"{' '.join(path[-2:])} {ends[1]}",
            f"before {' '.join(before[:2])}",
            f"after {' '.join(after)}",
            f"length {_step(len(path))}",
            f"whole {' '.join(path) if len(path) <= _LONGEST_PATH else ''}",
            *(
                " ".join(steps[at : at + size])
                for size in (2, 3)
                for at in range(len(steps) - size + 1)
            ),
        ]
        return [way + feature for feature in dict.fromkeys(features)]

    def _path(self, left: int, right: int) -> list[Part]:
        """The parts between two, less closed brackets, small words and other entries of a list."""
        parts = self.sentence.parts
        depth = max(parts[left].depth, parts[right].depth)
        between = parts[left + 1 : parts[right].head if parts[right].head > left else right]
        return [p for p in between if p.depth <= depth and p.tag not in _SKIPPED and not p.modifier]

    def traits(self, part: Part) -> dict[str, float]:
        """For the trees: what a phrase is like, whatever the frame."""
        return {
            **{sort: part.sorts.get(sort, 0) for sort in SORTS[:7]},
            part.tag: 1,
            "possessor": part.possessor,
            "modifier": part.modifier,
            "within": part.within,
            "listed": part.head != part.index,
            "depth": part.depth,
            "governed": bool(part.cue),
            "place in sentence": self.sentence.phrases.index(part),
            "words": self.sentence.written(part).count(" "),
            "mentions": len(self.sentence.mentions(part)),
            "is subject": part.referent in self.subjects.values(),
            "speaker": part.kind in ("speaker", "plural"),
        }

    def between(self, subject: Part, value: Part) -> dict[str, float]:
        """For the trees: what stands between two phrases."""
        left, right = sorted((subject.index, value.index))
        parts = self.sentence.parts[left + 1 : right]
        tags = [part.tag for part in parts]
        others = [
            p
            for p in parts
            if p.tag in PHRASES and p.referent != subject.referent and p.head != value.head
        ]
        verb = max((verb for verb in self.subjects if verb < value.index), default=-1)
        return {
            "distance": value.index - subject.index,
            "verbs": tags.count("verb") + tags.count("be"),
            "clauses": tags.count("relative") + tags.count("opener"),
            "ands": tags.count("and"),
            "commas": sum(part.word == "," for part in parts),
            "kin": sum(part.word in self.sentence.grammar.kin for part in parts),
            "people": sum(part.sorts.get("person", 0) for part in others),
            "others": len(others),
            "same list": subject.head == value.head,
            "governs": 0 if verb < 0 else 1 if self.subjects[verb] == subject.referent else -1,
            "phrases": len(self.sentence.phrases),
        }
