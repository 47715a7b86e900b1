import pytest

from bot.cite.items import listed_items
from core.errors import InputError


@pytest.mark.parametrize(
    "text",
    [
        "Q1\nQ2",
        "Q1, q2\n",
        " wd:Q1 \r\n\r\n# a remark\r\nQ2\tBen\r\n",
        "item;father\nQ1;Q7\nQ2;Q8\n",
        "?item\n<http://www.wikidata.org/entity/Q1>\n<http://www.wikidata.org/entity/Q2>\n",
    ],
)
def test_lists_as_people_save_them(tmp_path, text):
    (tmp_path / "list").write_text(text)
    assert list(listed_items(tmp_path / "list")) == ["Q1", "Q2"]


@pytest.mark.parametrize(
    ("content", "message"), [(b"Q1\nAda", "line 2: 'Ada'"), ("Q1".encode("utf-16"), "not UTF-8")]
)
def test_a_faulty_list_is_explained(tmp_path, content, message):
    (tmp_path / "list").write_bytes(content)
    with pytest.raises(InputError, match=message):
        list(listed_items(tmp_path / "list"))
