from bot.cli.options import data_file
from core.kb import KnowledgeBase, Target
from tests.support.entities import dump_text, item

DUMP = dump_text(item("Q1", "Lisboa", language="pt", ptwiki="Lisboa"), item("Q2", P31="Q523"))


def test_index_goes_to_the_data_folder_and_says_what_it_left(wikiglean, tmp_path):
    (tmp_path / "dump.json").write_text(DUMP.replace("\n]", ",\n{oops\n]"))
    result = wikiglean("index", tmp_path / "dump.json", "--lang", "PT, nl", "--offline")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "left out by --items general: 1." in result.stderr
    assert "dump.json, line 4" in result.stderr
    with KnowledgeBase.open(data_file("index.sqlite")) as kb:
        assert kb.pages("ptwiki", ["Lisboa"]) == {"Lisboa": Target("Q1")}


def test_a_mistake_is_one_line(wikiglean, tmp_path):
    (tmp_path / "dump.json").write_text(DUMP)
    (tmp_path / "cut.json").write_text(DUMP[:-5])
    for arguments, cause in [
        ([tmp_path / "missing.json"], "does not exist"),
        ([tmp_path / "cut.json"], "cut short"),
        ([tmp_path / "dump.json", "--wiki", "en.wikipedia.org"], "enwiki"),
        ([tmp_path / "dump.json", "--wiki", "en"], "enwiki"),
        ([tmp_path / "dump.json", "--lang", "English"], "such as en"),
        ([tmp_path / "dump.json", "--kb", tmp_path / "dump.json"], "will not be replaced"),
    ]:
        result = wikiglean("index", *arguments)
        assert result.exit_code in (1, 2)
        assert cause in result.stderr
        assert len(result.stderr.splitlines()) == 1
