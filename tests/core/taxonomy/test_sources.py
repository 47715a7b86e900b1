import gzip

import pytest

from core.errors import InputError
from core.taxonomy.sources import read_graph
from tests.support.taxonomy import links_of

LINKS = ({("Rivers of Peru", "Rivers")}, {('O\'Hara (river), "Río"', "Rivers of Peru")})
TSV = "type\tchild\tcategory\nsubcat\tRivers of Peru\tRivers\n"
TSV += 'page\tO\'Hara (river), "Río"\tRivers of Peru\n'
PAGE = "page_id page_namespace page_title page_is_redirect page_lang"
PAGES = [
    r"""1,0,'O\'Hara_(river),_\"Río\"',0,NULL""",
    "2,14,'Rivers_of_Peru',0,NULL",
    "3,0,'Redirect',1,NULL",
    "4,10,'Template',0,NULL",
]


def table(folder, name, columns, rows, between=","):
    defined = "".join(f"  `{column}` varbinary(255) NOT NULL,\n" for column in columns.split())
    values = between.join(f"({row})" for row in rows)
    text = f"-- dump\nCREATE TABLE `{name}` (\n{defined}  KEY `k` (`a`,`b`)\n) ENGINE=InnoDB;\n"
    path = folder / f"enwiki-latest-{name}.sql.gz"
    path.write_bytes(gzip.compress(f"{text}INSERT INTO `{name}` VALUES {values};\n".encode()))
    return path


def present_schema(folder, between=","):
    links = [r"1,'A),(9,\'\\',7", "2,'',8", "3,'',7", "4,'',7", "1,'',9"]
    targets = ["7,14,'Rivers_of_Peru'", "8,14,'Rivers'", "9,10,'Infobox'"]
    return [
        table(folder, "categorylinks", "cl_from cl_sortkey cl_target_id", links, between),
        table(folder, "page", PAGE, PAGES, between),
        table(folder, "linktarget", "lt_id lt_namespace lt_title", targets, between),
    ]


@pytest.mark.parametrize("between", [",", ",\n"])
def test_sql_with_linktarget(tmp_path, between):
    languages = ["2,'de','Kategorie:Fluss in Peru'", "2,'en','Category:Rivers'", "1,'de','Hara'"]
    graph = read_graph(
        [
            *present_schema(tmp_path, between),
            table(tmp_path, "page_props", "pp_page pp_propname", ["2,'hiddencat'", "1,'x'"]),
            table(tmp_path, "langlinks", "ll_from ll_lang ll_title", languages),
        ]
    )
    number = graph.categories["Rivers of Peru"]
    assert links_of(graph) == LINKS
    assert (graph.hidden, graph.language_links) == ({number}, {number: 2})
    assert graph.english == {number: "Rivers"}


def test_sql_in_the_older_schema(tmp_path):
    links = table(tmp_path, "categorylinks", "cl_from cl_to", ["1,'Rivers_of_Peru'", "2,'Rivers'"])
    assert links_of(read_graph([links, table(tmp_path, "page", PAGE, PAGES)])) == LINKS


def test_a_missing_table_is_named(tmp_path):
    with pytest.raises(InputError, match="linktarget table is missing"):
        read_graph(present_schema(tmp_path)[:2])


def test_a_cut_table_is_refused(tmp_path):
    paths = present_schema(tmp_path)
    paths[0].write_bytes(gzip.compress(gzip.decompress(paths[0].read_bytes())[:-9]))
    with pytest.raises(InputError, match="cut short"):
        read_graph(paths)


@pytest.mark.parametrize(
    "text",
    [
        TSV,
        "\ufeff" + TSV.replace("\n", "\r\n") + "\r\n\t\t\r\n",
        TSV.replace("Rivers of Peru", "rivers_of_Peru "),
        TSV.replace('O\'Hara (river), "Río"', '"O\'Hara (river), ""Río"""'),
        "".join("\t".join(line.split("\t")[::-1]) + "\tx\n" for line in TSV.splitlines()),
    ],
)
def test_tsv_as_it_is_really_saved(tmp_path, text):
    (path := tmp_path / "links.tsv").write_bytes(text.encode())
    assert links_of(read_graph([path])) == LINKS


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "does not start with"),
        (b"type\tchild\tcategory\n", "no categories"),
        (b"type\tchild\tcategory\npage\tAnn\n", "line 2"),
        (b"type\tchild\tcategory\npage\tAnn\tLee\tPoets\n", "line 2"),
        (b"type\tchild\tcategory\nlink\tAnn\tPoets\n", "neither page nor subcat"),
        (TSV.encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_bad_tsv_names_its_fault(tmp_path, content, message):
    (path := tmp_path / "links.tsv").write_bytes(content)
    with pytest.raises(InputError, match=message):
        read_graph([path])


def test_xml(tmp_path):
    pages = [
        ("Po", 0, "[[Categoria:Fiumi d'Italia|Po]] &lt;!-- [[Categoria:Laghi]] --&gt;"),
        ("Categoria:Fiumi d'Italia", 14, "[[Category:Fiumi]] [[en:Category:Rivers of Italy]]"),
        ("Categoria:Fiumi", 14, "__HIDDENCAT__"),
    ]
    body = "".join(
        f"<page><title>{title}</title><ns>{ns}</ns><revision><text>{text}</text></revision></page>"
        for title, ns, text in pages
    )
    (path := tmp_path / "dump.xml").write_text(f'<mediawiki xml:lang="it">{body}</mediawiki>')
    graph = read_graph([path])
    assert links_of(graph) == ({("Fiumi d'Italia", "Fiumi")}, {("Po", "Fiumi d'Italia")})
    assert (graph.language, graph.hidden) == ("it", {graph.categories["Fiumi"]})
    assert list(graph.english.values()) == ["Rivers of Italy"]
