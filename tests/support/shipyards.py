"""A frame that does not ship, and made-up sentences and items for it."""

import json
from itertools import cycle

from tests.support.entities import item, prop

FRAMES = """
[launch]
about = "A ship is launched at a place."
roles = { ship = "ship", place = "settlement" }
patterns = ["{ship} be launched at {place}"]
statements = ["ship P1071 place"]

[attack]
about = "A weapon is fired at a target."
roles = { weapon = "product", target = "settlement" }
patterns = ["{weapon} be launched against {target}"]
statements = ["weapon P533 target"]
"""
SHIPS = ["Heron", "Petrel", "Osprey", "Curlew", "Fulmar", "Gannet", "Plover"]
TOWNS = ["Northhaven", "Saltby", "Eastwick", "Marlport", "Dunmouth"]
# The frame's pattern reads only the first of these rightly. `town` is where the ship was launched.
WORDINGS = [
    "{ship} was launched at {town} and sailed to {other}.",
    "{ship} was launched from the slipway of {town} and towed to {other}.",
    "{ship} was launched for service at {other}.",
]


def sentences(count, skip=0):
    """Each text with its ship, and its place if it has one."""
    names = zip(range(skip + count), cycle(SHIPS), cycle(TOWNS), cycle(WORDINGS))
    found = {}
    for number, ship, town, wording in list(names)[skip:]:
        other = TOWNS[(number + 1 + number % 4) % len(TOWNS)]
        text = wording.format(ship=ship, town=town, other=other)
        found[text] = {"ship": ship} | ({"place": town} if "{town}" in wording else {})
    return found


WORK, GOLD = sentences(21), sentences(4, skip=21)


def write_inputs(folder):
    """Gives the arguments of `wikiglean annotate` for a job on them."""
    (folder / "frames.toml").write_text(FRAMES)
    lines = (json.dumps({"text": text}) + "\n" for text in WORK)
    (folder / "corpus.jsonl").write_text("".join(lines))
    questions = (
        f'[[question]]\ntext = "{text}"\nframe = "launch"\n'
        'explanation = "The place is where the ship first touched the water."\n'
        + "".join(f'roles.{role} = "{words}"\n' for role, words in roles.items())
        for text, roles in GOLD.items()
    )
    (folder / "gold.toml").write_text("".join(questions))
    frames, gold = folder / "frames.toml", folder / "gold.toml"
    return [folder / "corpus.jsonl", "--frames", frames, "--gold", gold, "--quiz", 2]


ENTITIES = [
    item("Q11446", "ship"),
    item("Q486972", "human settlement"),
    item("Q3957", "town", P279="Q486972"),
    prop("P1071", "location of creation"),
    *(
        item(f"Q{900 + n}", name, description="ship", enwiki=name, P31="Q11446")
        for n, name in enumerate([*SHIPS, "Kittiwake"])
    ),
    *(
        item(f"Q{800 + n}", name, description="town", enwiki=name, P31="Q3957")
        for n, name in enumerate([*TOWNS, "Westerby", "Kelmouth"])
    ),
]
