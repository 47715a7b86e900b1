import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.text.sentences import split_sentences


@pytest.mark.parametrize(
    ("language", "marked"),
    [
        ("en", "She left.| He stayed!| Why?"),
        ("en", "Dr. J. A. Hill was born on Oct. 2, 1902 in St. Louis.| He left."),
        ("en", "He moved to the U.S.| There he married."),
        ("en", "Hill (b. 1902, Basel, Switz. Died 1971) painted.| So did Wood."),
        ("en", "She said “Go.”| He went.[3]| It cost 3.5 million."),
        ("en", "A bracket (left open.| The next sentence."),
        ("en", "A heading|\nA line"),
        ("de", "Sie wurde am 4. Mai 1902 geboren.| Sie starb 1971.| Ende"),
        ("ja", "彼は生まれた。|彼は死んだ。"),
        ("xx", "One.| Two."),
    ],
)
def test_sentences(language, marked):
    text = marked.replace("|", "")
    sentences = [text[start:end] for start, end in split_sentences(text, language)]
    assert sentences == [part.strip() for part in marked.split("|")]


@given(st.text(alphabet="aB1 .!?\n()”。"))
def test_no_text_is_lost_or_repeated(text):
    kept = "".join(text[start:end] for start, end in split_sentences(text, "en"))
    assert "".join(kept.split()) == "".join(text.split())
