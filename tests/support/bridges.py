"""A table of bridges, of which the first lacks its river, and a web page that names it."""

from tests.support.entities import item, prop
from tests.support.sites import html

NAMES = "Alder Birch Cedar Damson Elder Fir Gorse Hazel Ivy Juniper".split()  # noqa: SIM905
RIVERS = "Anse Brue Colne Dart Erme Fowey Glen Hull Idle Kenn".split()  # noqa: SIM905
PAIRS = [(f"{name} Bridge", f"River {river}") for name, river in zip(NAMES, RIVERS, strict=True)]
SENTENCE = "Alder Bridge crosses the River Anse."
PAGE = html("Alder Bridge", SENTENCE)

ENTITIES = [prop("P177", "crosses"), item("Q12280", "bridge"), item("Q4022", "river")]
for number, (bridge, river) in enumerate(PAIRS):
    known = {"P177": f"Q{200 + number}"} if number else {}
    ENTITIES.append(item(f"Q{100 + number}", bridge, enwiki=bridge, P31="Q12280", **known))
    ENTITIES.append(item(f"Q{200 + number}", river, enwiki=river, P31="Q4022"))


def article(*urls):
    """The first row cites the URLs."""
    rows = [f"|-\n| [[{bridge}]] || [[{river}]]" for bridge, river in PAIRS]
    rows[0] += "".join(f"<ref>[{url} Survey]</ref>" for url in urls)
    return "\n".join(['{| class="wikitable"', "! Bridge !! Crosses", *rows, "|}", "<references/>"])
