import json

import pytest
from msgspec.structs import replace

from core.errors import InputError
from core.suggestions.edits import plan_edit, statement_id
from core.suggestions.outcome import recheck
from core.wikibase import Time
from core.wikibase.entities import PageInfo
from core.wikibase.json import statement_from_json
from tests.support.entities import item, statement
from tests.support.suggestions import suggestion, web_reference

SOURCE, OTHER_SOURCE = web_reference("https://example.org/a"), web_reference("https://example.net")
OPENED = suggestion("Q1", statement("P571", Time.of(1902, 5, 4)), SOURCE)


def plan(offered, *present):
    live = replace(item("Q1", **{offered.statement.property: present}), page=PageInfo(61))
    return plan_edit(recheck(offered, live), live, "abc123")


def test_a_new_statement_is_one_edit_with_its_reference_and_always_the_same():
    parameters = plan(OPENED).parameters
    saved = statement_from_json(json.loads(parameters["claim"]))
    assert (saved.value, saved.references) == (OPENED.statement.value, (SOURCE,))
    assert parameters == plan(OPENED).parameters
    assert parameters["summary"].endswith("([[:toolforge:editgroups/b/CB/abc123|details]])")


def test_a_reference_is_added_without_sending_the_statement_back():
    parameters = plan(OPENED, replace(OPENED.statement, id="Q1$A")).parameters
    assert (parameters["action"], parameters["statement"]) == ("wbsetreference", "Q1$A")
    assert "baserevid" not in parameters


def test_a_refinement_is_a_patch_that_fails_if_the_item_has_changed():
    edit = plan(OPENED, statement("P571", Time.of(1902), id="Q1$A"))
    assert (edit.path, edit.if_match) == ("/wikibase/v1/statements/Q1$A", '"61"')
    assert [step["path"] for step in edit.body["patch"]] == ["/value", "/references/-"]


def test_a_sourced_value_is_never_replaced():
    sourced = statement("P571", Time.of(1902), id="Q1$A", references=[OTHER_SOURCE])
    assert json.loads(plan(OPENED, sourced).parameters["claim"])["id"] != "Q1$A"


def test_an_editors_correction_of_our_statement_is_not_overwritten():
    corrected = statement("P571", Time.of(1903), id=statement_id("Q1", OPENED.id))
    with pytest.raises(InputError, match="changed it since"):
        plan(OPENED, corrected)
