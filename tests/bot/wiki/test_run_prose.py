"""The prose reader against the test wiki."""

from core.suggestions.store import Store
from core.wikibase import EntityId
from tests.support.entities import item, prop

COLLEGES = [f"{letter}ston College" for letter in "ABCDEFGHIJKLMNOPQRST"]


def test_a_page_of_sentences_takes_a_few_batches(session_wiki, standin, wikiglean, store_path):
    # Every second name has no link, and is looked up as a title.
    names = [f"[[{name}]]" if number % 2 else name for number, name in enumerate(COLLEGES)]
    text = "\n\n".join(f"She studied at {name}." for name in names)
    session_wiki.save_pages(dict.fromkeys(COLLEGES, "Text") | {"Ann Scholar": text})
    standin.add(prop("P69", "educated at"), item("Q5", "human"))
    standin.add(item("Q99", "Ann Scholar", enwiki="Ann Scholar", P31="Q5"))
    for number, name in enumerate(COLLEGES, 100):
        standin.add(item(f"Q{number}", name, description="college", enwiki=name))
    standin.requests.clear()

    wikiglean("run", "Ann Scholar", "--readers", "prose", "--db", store_path, *standin.options)

    with Store.open(store_path) as store:
        found = {(each.item, each.statement.value) for each in store.search()}
    assert found == {("Q99", EntityId(f"Q{number}")) for number in range(100, 120)}
    assert len(standin.requests) <= 15
