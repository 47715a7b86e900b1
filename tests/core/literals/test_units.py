import re

from core.compression import open_compressed
from core.literals.units import UNITS, unit_names

# Wikidata's label, where it is not one of the names that pages use.
OTHER_LABELS = {
    "Q5195628": "cubic hectometre",
    "Q794261": "cubic metre per second",
    "Q100995": "pound",
    "Q180154": "kilometre per hour",
    "Q4243638": "cubic kilometre",
    "Q181011": "per mille",
    "Q4917": "united states dollar",
    "Q25224": "pound sterling",
    "Q39099": "renminbi",
}


def test_each_unit_is_the_item_that_wikidata_calls_so(shared_data):
    labels = {}
    with open_compressed(shared_data / "kb" / "union.json.gz") as dump:
        for line in dump:
            item = re.search(rb'"id": ?"(Q\d+)"', line[:60])
            if item and item[1].decode() in UNITS:
                labels[item[1].decode()] = (
                    re.search(rb'"value": ?"(.*?)"', line)[1].decode().lower()
                )
    names = unit_names("en") | {label: item for item, label in OTHER_LABELS.items()}
    assert {item: names.get(label, label) for item, label in labels.items()} == {
        u: u for u in UNITS
    }
