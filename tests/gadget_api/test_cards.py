from hypothesis import given
from hypothesis import strategies as st

from gadget_api.cards import pieces

offsets = st.integers(-3, 25)


@given(st.text(max_size=20), st.lists(st.tuples(offsets, offsets), max_size=4))
def test_a_passage_is_kept_whole_whatever_its_marks(text, marks):
    assert "".join(piece["text"] for piece in pieces(text, marks)) == text
