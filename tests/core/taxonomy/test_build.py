import networkx as nx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import InputError
from core.taxonomy.build import build_taxonomy
from tests.support.entities import item
from tests.support.taxonomy import graph_of

PLACES = ("Kent", "Essex", "Devon")


def in_each_place(child, parent):
    return {child.format(place): parent.format(place) for place in PLACES}


def path(graph, name, kb=None):
    return build_taxonomy(graph, kb).hierarchy.path(name)


def test_a_parent_of_leaves_stands_for_them():
    media = "Media outlets in Traverse City"
    graph = graph_of(
        {"Zines in Traverse City": media, "Blogs in Traverse City": media, "Kilns": ""}
    )
    nodes = build_taxonomy(graph).nodes
    titles = list(graph.categories)
    assert {t for t, is_leaf in zip(titles, nodes.is_leaf, strict=True) if not is_leaf} == {media}
    assert [t for t, kept in zip(titles, nodes.is_prominent, strict=True) if kept] == [
        media,
        "Kilns",
    ]


def test_parallel_categories_make_a_link():
    graph = graph_of(in_each_place("Drumlins of {}", "Hills of {}"))
    assert path(graph, "drumlin") == ["drumlin", "hill", "landform", "natural feature", "place"]


@pytest.mark.parametrize("parent", ["Geology of {}", "{}", "{} Downs"])
def test_topics_wholes_and_instances_are_no_parents(parent):
    assert path(graph_of(in_each_place("Drumlins of {}", parent)), "drumlin") == ["drumlin"]


def test_a_set_of_another_place_is_no_parent():
    links = in_each_place("Drumlins of {}", "Hills of England") | in_each_place(
        "Drumlins in {}", ""
    )
    assert path(graph_of(links), "drumlin") == ["drumlin"]


def test_the_children_of_a_pruned_category_take_its_parents():
    links = in_each_place("Drumlins of {}", "Knolls and mounds of {}")
    links |= in_each_place("Knolls and mounds of {}", "Hills of {}")
    assert path(graph_of(links), "drumlin")[:2] == ["drumlin", "hill"]


def test_the_children_of_an_instance_go_under_their_head():
    graph = graph_of({"Uninhabited islands of Orkney": "Orkney Islands"})
    assert path(graph, "island")[:2] == ["island", "landform"]


def test_half_a_compound_is_no_class():
    graph = graph_of(in_each_place("Swedish rugby union players in {}", ""))
    assert path(graph, "rugby union player")[:2] == ["rugby union player", "player"]


def test_a_stray_class_goes_where_its_pages_are():
    pages = {f"Ann {place}": f"Coopers from {place}|1953 births" for place in PLACES}
    assert path(graph_of(pages=pages), "cooper") == ["cooper", "person"]


def test_a_small_class_that_stays_alone_is_pruned():
    pages = {f"Hill {number}": "Hills of Kent" for number in range(400)} | {"Odd": "Spans of Kent"}
    taxonomy = build_taxonomy(graph_of({"Spans of Essex": ""}, pages))
    assert "span" not in taxonomy.hierarchy.graph
    assert dict(taxonomy.pages)["Odd"] == []


def test_the_graph_can_overrule_a_head():
    graph = graph_of({"Free media players": "Free software", "Swedish media players": ""})
    assert path(graph, "media player")[:2] == ["media player", "software"]


def test_wikidata_aligns_a_class_and_gives_it_a_parent(make_kb):
    kb = make_kb(item("Q1", "drumlin", P279="Q271669"), item("Q2", "Drumlin"))
    taxonomy = build_taxonomy(graph_of(in_each_place("Drumlins of {}", "") | {"Hills": ""}), kb)
    assert taxonomy.items["drumlin"] == "Q1"
    assert taxonomy.hierarchy.parents("drumlin") == ["landform"]


@pytest.mark.parametrize(("languages", "types"), [("de fr", ["stone bridge"]), ("de", ["bridge"])])
def test_a_category_that_few_wikis_have_is_not_prominent(languages, types):
    graph = graph_of({"Essex stone bridges": ""}, {"Old Span": "Kent stone bridges"})
    graph.add_category("Bridges in Kent", ())
    graph.add_category("Mills in Essex", ())
    for code in languages.split():
        graph.link_language(graph.categories["Kent stone bridges"], code, "K:x")
    assert dict(build_taxonomy(graph).pages)["Old Span"] == types


def test_page_types():
    pages = {
        "Ann": "1953 births|American film actresses|Film actresses from Ohio|Living people|Ohio",
        "Ramones": "Ramones albums|Sire Records artists|American punk groups|Bands from Queens",
        "List of rivers of Peru": "Rivers of Peru|Lists of rivers",
        "Tourism in Peru": "Rivers of Peru",
        "Murder of Ann": "1953 births|Murders in Ohio",
        "Heron (film)": "Peru",
        "Kent": "Kent",
        "Stub": "Peru river stubs|Secret rivers|Tracked rivers",
        "Template:Rivers": "Rivers of Peru",
    }
    categories = {"Kent": "Counties of England", "Tracked rivers": "Hidden categories", "Films": ""}
    graph = graph_of(categories, pages)
    graph.hidden.add(graph.categories["Secret rivers"])
    assert dict(build_taxonomy(graph).pages) == {
        "Ann": ["film actor", "person"],
        "Ramones": ["musical group"],
        "List of rivers of Peru": ["list"],
        "Tourism in Peru": [],
        "Murder of Ann": ["murder"],
        "Heron (film)": ["film"],
        "Kent": ["county"],
        "Stub": [],
    }


def test_other_languages_go_through_sitelinks(make_kb):
    graph = graph_of(pages={"Rhein": "Fluss in Europa"}, language="de")
    with pytest.raises(InputError, match="English names"):
        build_taxonomy(graph)
    kb = make_kb(item("Q1", dewiki="Kategorie:Fluss in Europa", enwiki="Category:Rivers of Europe"))
    assert dict(build_taxonomy(graph, kb).pages) == {"Rhein": ["river"]}


HEADS = st.sampled_from(["Drumlins", "Kames", "Eskers", "Hills", "People", "Chess players", "Art"])


@given(st.lists(st.tuples(HEADS, HEADS, st.sampled_from(PLACES)), min_size=1, max_size=40))
def test_any_graph_gives_an_acyclic_hierarchy_that_holds_every_type(links):
    graph = graph_of()
    for child, parent, place in links:
        graph.add_category(f"{child} of {place}", [f"{parent} of {place}"])
        graph.add_page(f"{parent} {place}", [f"{child} of {place}"])
    taxonomy = build_taxonomy(graph)
    assert nx.is_directed_acyclic_graph(taxonomy.hierarchy.graph)
    assert all(name in taxonomy.hierarchy.graph for _, types in taxonomy.pages for name in types)
