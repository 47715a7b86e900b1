import pytest

from core.documents.html.citations import split_archive
from tests.support.documents import html, wikitext

URL = "http://e.org/a?b=1&c=2"
ARCHIVE = f"https://web.archive.org/web/20200101000000/{URL}"


def cited(page):
    notes = page.paragraphs[0].content.footnotes
    return [(n.citation.url, n.citation.archive_url, n.citation.title) for n in notes]


@pytest.mark.parametrize(
    ("language", "template"),
    [
        ("en", "cite web |url={} |archive-url={} |title=''A'' [b] {{{{!}}}} c"),
        ("it", "Cita web|url={}|urlarchivio={}|titolo=A [b] {{{{!}}}} c"),
        ("de", "Internetquelle|url={}|archiv-url={}|titel=A [b] &#124; c"),
        ("fr", "Lien web|url={}|archive-url={}|titre=A [b] &#124; c"),
        ("es", "cita web|url={}|urlarchivo={}|título=A [b] &#124; c"),
        ("ru", "статья|ссылка={}|archiveurl={}|заглавие=A [b] &#124; c"),
        ("ja", "Cite news\n|url={}\n|archiveurl={}\n|title=A [b]\n&#124; c"),
    ],
)
def test_citation_templates(language, template):
    page = wikitext("x<ref>{{" + template.format(URL, ARCHIVE) + "}}</ref>", language)
    assert cited(page) == [(URL, ARCHIVE, "A [b] | c")]


BOOK = f"{{{{cite book|last=De Vries|last2=Lee|date=May 1999|title=T|url={URL}}}}}"


@pytest.mark.parametrize(
    "source",
    [
        f"x<ref>[{URL} T]</ref>",
        f"x<ref\nname=a>[{URL} T]</ref>",
        f"x<ref name='a b' />\n\ny<ref name=\"a b\">{BOOK}</ref>",
        f"x<REF NAME=a/>\n{{{{reflist|refs=<ref name=a>{BOOK}</ref>}}}}",
        f"x{{{{r|a}}}}\n<references><ref name=a>{BOOK}</ref></references>",
        f"x{{{{sfn|De Vries|Lee|1999|p=3}}}}\n== Sources ==\n* {BOOK}",
        f"x<ref>{{{{harvnb|De Vries|Lee|1999}}}}</ref>\n\ny<ref>{BOOK}</ref>",
        f"x{{{{sfn|T|2000}}}}\n\n{{{{cite web|title=T|url={URL}|ref={{{{harvid|T|2000}}}}}}}}",
        f"x{{{{#tag:ref|{BOOK}|group=n}}}}",
    ],
)
def test_each_way_to_reach_a_source(source):
    assert cited(wikitext(source)) == [(URL, None, "T")]


def test_an_italian_short_footnote():
    source = "x<ref>{{cita|Rossi 99|p. 3}}</ref>\n\n{{cita libro|titolo=T|cid=Rossi 99|url="
    source += URL + "}}"
    assert cited(wikitext(source, "it")) == [(URL, None, "T")]


def test_a_remark_passes_on_its_own_footnotes_and_a_bundle_gives_each_source():
    page = wikitext("x{{efn|So.<ref>http://a.org; [http://b.org B]</ref>}}")
    assert cited(page) == [(None,) * 3, ("http://a.org", None, None), ("http://b.org", None, "B")]


def test_footnotes_that_are_missing_or_refer_to_themselves():
    page = wikitext("x<ref name=gone/><ref name=a>Again{{r|a}}</ref>")
    assert [note.citation.text for note in page.paragraphs[0].content.footnotes] == ["Again"]


def test_doi_and_isbn():
    page = wikitext("x<ref>{{cite book|title=T|doi=10.1000/a.b|isbn=978-0-306-40615-7}}</ref>")
    citation = page.paragraphs[0].content.footnotes[0].citation
    assert (citation.doi, citation.isbn, citation.url) == ("10.1000/a.b", "978-0-306-40615-7", None)


@pytest.mark.parametrize(
    ("url", "original"),
    [
        (ARCHIVE, URL),
        ("https://web.archive.org/web/20200101000000id_/https:/e.org/", "https://e.org/"),
        ("http://web.archive.org/web/20200101000000/www.e.org/a", "http://www.e.org/a"),
        ("https://www.webcitation.org/5abc?url=http%3A%2F%2Fe.org%2Fa", "http://e.org/a"),
        ("https://archive.today/AbCd", None),
    ],
)
def test_an_archive_url_is_split(url, original):
    assert split_archive(url) == (original, url)


def test_a_book_at_the_internet_archive_is_no_archived_copy():
    assert split_archive("https://archive.org/details/b") == ("https://archive.org/details/b", None)


def test_a_short_footnote_in_html_reaches_a_dead_link_and_its_archive():
    page = html(
        '<p>x<sup class="mw-ref"><a href="./Test_page#cite_note-1">[1]</a></sup></p>'
        '<ol class="references"><li id="cite_note-1"><a href="#CITEREFA1">A 1</a></li></ol>'
        f'<ul><li><cite id="CITEREFA1" class="citation"><a href="{ARCHIVE}">"T"</a>. Archived from'
        f' <a href="{URL}">the original</a> <a href="https://doi.org/10.1000%2Fx">doi</a></cite>'
    )
    assert cited(page) == [(URL, ARCHIVE, "T")]
    assert page.paragraphs[0].content.footnotes[0].citation.doi == "10.1000/x"
