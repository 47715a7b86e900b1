"""Confirming what a table means."""

import pytest

from core.suggestions.mappings import TableMapping
from core.suggestions.model import State
from core.suggestions.store import Filters
from tests.support.api_client import Api
from tests.support.server import TOKEN
from tests.support.spans import ENTITIES, MORE_ROWS, RIVER, ROWS, rule, table

PAGE = "Spans of 1990"


@pytest.fixture
def api(spans, serve):
    spans.run(table())
    return Api(serve(index=spans.index))


def confirm(api, *rules, status=200, number=0, **more):
    table_id = api.get("tables", page=PAGE)["tables"][number]["id"]
    return api.post(f"tables/{table_id}/mapping", status, mapping={"rules": rules, **more})


def facts(store, state=State.PENDING):
    found = store.search(Filters(states=[state]))
    return [f"{s.item} {s.statement.property} {s.statement.value.id}" for s in found]


def test_a_table_that_gave_nothing_is_listed_and_gives_rows_once_confirmed(api, store):
    [listed] = api.get("tables")["tables"]
    assert (listed["page"], listed["basis"], facts(store)) == (PAGE, "guessed", [])
    assert api.get(f"tables/{listed['id']}")["samples"][0] == ["Span A", "Alde", "1901"]

    done = confirm(api, rule("P177", qualifiers=[["P580", 2]]))
    assert (done["added"], done["table"]["author"]) == (2, "local")
    assert facts(store) == ["Q10 P177 Q20", "Q11 P177 Q21"]
    assert [s.statement.qualifiers[0].value.year for s in store.search()] == [1901, 1902]
    assert api.get("tables")["tables"] == []


def test_a_correction_retires_what_no_longer_follows_and_keeps_decisions(api, store):
    confirm(api, rule("P138"))
    api.decide(next(store.search()), "approve")
    done = confirm(api, rule("P177"))
    assert (done["added"], done["retired"]) == (2, 1)
    assert facts(store, State.APPROVED) == ["Q10 P138 Q20"]
    assert facts(store, State.RETIRED) == ["Q11 P138 Q21"]

    api.decide(next(store.search(Filters(properties=["P177"]))), "reject")
    assert confirm(api, rule("P177"))["left_out"] == {"rejected": 1}
    assert confirm(api)["retired"] == 1
    assert facts(store) == []


def test_withdrawing_goes_back_to_the_reader(api, store):
    shown = confirm(api, rule("P177"))["table"]
    done = api.post(f"tables/{shown['id']}/mapping", mapping=None)
    assert (done["retired"], done["table"]["basis"]) == (2, "guessed")
    assert store.runs.mappings() == []


@pytest.mark.parametrize("earlier", [[], ["local"]])
def test_undoing_a_user_brings_back_the_mapping_before_theirs(api, store, earlier):
    for _ in earlier:
        confirm(api, rule("P177"))
    kept = store.tables.get(store.tables.of_page(PAGE)[0].id)
    store.tables.confirm(kept.likeness, TableMapping(), "Vandal")
    assert api.post("undo", user="Vandal") == {"undone": 1}
    assert [each.user for each in store.runs.mappings() if each.mapping.rules] == earlier
    assert len(store.runs.mappings()) == len(earlier)


def test_what_another_page_gives_too_is_not_retired(api, spans, store):
    confirm(api, rule("P177"))
    spans.run(table(ROWS[:1] + MORE_ROWS[:1]), "Spans of 1991.wiki")
    assert confirm(api)["retired"] == 1
    assert [s.evidence.page for s in next(store.search()).supports] == ["Spans of 1991"]


def test_a_stricter_run_retires_nothing(api, spans, store):
    confirm(api, rule("P177"))
    spans.run(table(), f"{PAGE}.wiki", "--min-confidence", "0.99")
    assert len(facts(store)) == 2


def test_a_class_refuses_other_links_and_chooses_between_namesakes(spans, serve, store):
    spans.run(table([*ROWS, "[[Span C]] || Colne || 1903", "[[Span D]] || [[Colne (town)]] ||"]))
    done = confirm(Api(serve(index=spans.index)), rule("P138"), types={"1": RIVER})
    assert facts(store) == ["Q10 P138 Q20", "Q11 P138 Q21", "Q12 P138 Q22"]
    assert done["left_out"] == {"wrong-kind": 1}


def test_a_later_revision_and_a_sibling_page_reuse_it_through_a_server(api, spans, store):
    confirm(api, rule("P177"))
    other = table(ROWS, "Before").replace("Alpha", "Other")
    assert spans.run(other + table(ROWS[:1] + MORE_ROWS[:1]), server=api.server).exit_code == 0
    assert [t["basis"] for t in api.get("tables", page=PAGE)["tables"]] == ["guessed", "confirmed"]
    spans.run(table(MORE_ROWS), "Spans of 1991.wiki", server=api.server)
    assert {"Q13 P177 Q20", "Q14 P177 Q21"} <= set(facts(store))
    assert api.get("tables", page="Spans of 1991")["tables"][0]["basis"] == "inherited"


def test_a_sibling_on_the_page_is_made_again_at_once(spans, serve, store):
    spans.run(table() + table(MORE_ROWS, "Later"))
    confirm(Api(serve(index=spans.index)), rule("P177"))
    assert [s.confidence for s in store.search()] == [0.95, 0.95, 0.9, 0.9]


@pytest.mark.parametrize(
    ("mapping", "cause"),
    [
        ({"rules": [rule("P9")]}, "no property P9"),
        ({"rules": [rule("crosses")]}, "“crosses” is not the id"),
        ({"rules": [rule("P177", 7)]}, "no column or item 7"),
        ({"rules": [rule("P177", -1)]}, "no column or item -1"),
        ({"rules": [rule("P177", "Q20")]}, "no column or item Q20"),
        ({"rules": [rule("P177", 0)]}, "other than the value"),
        ({"rules": [rule("P177", "year")]}, "cannot have the year"),
        ({"rules": [rule("P177")] * 31}, "at most 30"),
        ({"types": {"1": "P31"}}, "no class"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_kept(api, store, mapping, cause):
    rules, types = mapping.get("rules", []), mapping.get("types", {})
    assert cause in confirm(api, *rules, status=400, types=types)["message"]
    assert store.runs.mappings() == []


def test_terms_are_found_by_name_or_id(api):
    asked = [("Cross", "property"), ("p177", "property"), ("P177", "item"), ("River", "item")]
    found = [api.get("terms", search=text, kind=kind)["terms"] for text, kind in asked]
    assert [[term["id"] for term in terms] for terms in found] == [["P177"], ["P177"], [], [RIVER]]


def test_without_a_knowledge_base_the_server_says_so(spans, serve):
    spans.run(table())
    assert "--kb" in confirm(Api(serve()), rule("P177"), status=503)["message"]


def test_a_shared_server_needs_a_login_and_reads_the_wiki(spans, serve, wiki, store):
    wiki.add(*ENTITIES)
    for title in ("Span A", "Span B", "Alde", "Bure"):
        wiki.save_page(title, "An article.")
    spans.run(table())
    server = serve(wiki, shared=True)
    assert confirm(Api(server), rule("P177"), status=401)["code"] == "login-required"
    Api(server).get("mappings", 401)

    editor = Api(server, server.log_in("Editor"))
    assert editor.get("terms", search="crosses", kind="property")["terms"][0]["id"] == "P177"
    assert confirm(editor, rule("P177"))["added"] == 2
    assert [each["user"] for each in Api(server, TOKEN).get("mappings")["mappings"]] == ["Editor"]
