import pytest

from core.text.cues import Fit, cues_for
from core.text.language import LANGUAGES, guess_language, wording
from core.text.words import Words


@pytest.mark.parametrize(
    ("label", "language", "fit"),
    [
        ("Date of birth:", "en", Fit.WHOLE),
        ("birthDate", "en", Fit.WHOLE),
        ("Geburtsdatum", "de", Fit.WHOLE),
        ("Born", "de", Fit.WHOLE),
        ("Birth certificate", "en", Fit.PART),
        ("Colour", "en", Fit.NONE),
        ("Date of death", "en", Fit.RIVAL),
    ],
)
def test_how_a_label_fits(label, language, fit):
    assert cues_for("P569", (), "time", language).fit(label) == fit


def test_a_property_without_a_list_is_signalled_by_its_own_names():
    cues = cues_for("P9000", ("patron saint", "in"), "item", "en")
    found = cues.find(Words("In 1900 its patron saints changed", "en"))
    assert [(cue.start, cue.end, cue.own) for cue in found] == [(3, 5, True)]


def test_an_initial_is_no_cue():
    cues = cues_for("P569", (), "time", "en")
    assert [cue.start for cue in cues.find(Words("J. B. Hill, b. 1902", "en"))] == [3]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_file_is_valid(language):
    assert set(wording(language).cues) <= {"time", "item", "quantity", "text"}
    assert wording(language).hedges


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Sie wurde in der Stadt geboren und", "de"),
        ("Elle est née dans la ville", "fr"),
        ("", "en"),
    ],
)
def test_guessing_a_language(text, language):
    assert guess_language(text) == language
