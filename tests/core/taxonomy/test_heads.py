import pytest

from core.taxonomy.backbone import BACKBONE
from core.taxonomy.grammar import LANGUAGES, grammar
from core.taxonomy.heads import read_head, word_usage

USAGE = word_usage(
    ["People from Athens", "French railway companies", "Chiese di Napoli"], grammar("en")
)


@pytest.mark.parametrize(
    ("language", "title", "phrase"),
    [
        ("en", "Past presidents of Italy", "president"),
        ("en", "Rivers of Washington (U.S. state)", "river"),
        ("en", "20th-century Indian film actresses", "film actor"),
        ("en", "American silent film actresses", "silent film actor"),
        ("en", "Railway companies of Peru", "railway company"),
        ("en", "Films directed by Ang Lee", "film"),
        ("en", "Wars involving Pakistan", "war"),
        ("en", "Sports governing bodies in India", "sports governing body"),
        ("en", "Bodies of water of Kent", "body of water"),
        ("en", "Cities and towns in Gujarat", "settlement"),
        ("en", "Chief Ministers of Delhi", "chief minister"),
        ("en", "University of Delhi alumni", "person"),
        ("en", "1953 births", "person"),
        ("en", "Writers by nationality", "writer"),
        ("en", "2006 American television series debuts", "television series"),
        ("en", "Athletes (track and field) at the 2010 Commonwealth Games", "athlete"),
        ("en", "American talk show hosts", "talk show host"),
        ("en", "Lists of films", "list"),
        ("en", "Recipients of the Padma Shri", ""),
        ("en", "Hotels and restaurants in Kent", ""),
        ("en", "Athens", None),
        ("en", "Western Ghats", None),
        ("en", "Ottawa Senators", None),
        ("en", "Politics of India", None),
        ("en", "Transport in Indian cities", None),
        ("en", "History of Jewish people", None),
        ("en", "BeOS", None),
        ("en", "(x)", None),
        ("it", "Poeti italiani del XIX secolo", "poeta"),
        ("it", "Piazze di San Pietroburgo", "piazza"),
        ("it", "Gruppi musicali statunitensi", "gruppo musicale"),
        ("it", "Film del 1990", "film"),
        ("it", "Nati a Roma", "persona"),
        ("it", "Religione", None),
        ("it", "Napoli", None),
        ("it", "Dante Alighieri", None),
    ],
)
def test_the_head_is_a_plural_common_noun(language, title, phrase):
    head = read_head(title, grammar(language), USAGE)
    assert (head and head.phrase) == phrase


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_name_and_parent_is_in_the_backbone(language):
    parents = {known.parent for known in BACKBONE.values()} - {None}
    assert parents | set(grammar(language).known.values()) <= BACKBONE.keys()
