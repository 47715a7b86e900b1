import pytest

from core.literals import parse_coordinate


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "43°15′N 10°30′W", (43.25, -10.5, 1 / 60)),
        ("en", "43°15′36″S, 10°30′0″E", (-43.26, 10.5, 1 / 3600)),
        ("en", "43.26°N 10.9°E", (43.26, 10.9, 0.01)),
        ("en", "43°15′N 10°30′E\ufeff / \ufeff43.250; 10.500", (43.25, 10.5, 1 / 60)),
        ("en", "43.2600, -10.9200", (43.26, -10.92, 0.0001)),
        ("de", "43° 15′ N, 10° 30′ O", (43.25, 10.5, 1 / 60)),
        ("fr", "43° 15′ nord, 10° 30′ ouest", (43.25, -10.5, 1 / 60)),
        ("it", "43°15′N 10°30′O", (43.25, -10.5, 1 / 60)),
        ("ru", "43°15′ с. ш. 10°30′ в. д.", (43.25, 10.5, 1 / 60)),
        ("ja", "北緯43度15分 東経10度30分", (43.25, 10.5, 1 / 60)),
    ],
)
def test_positions(language, text, expected):
    position = parse_coordinate(text, language)
    assert (position.latitude, position.longitude, position.precision) == pytest.approx(expected)


@pytest.mark.parametrize(
    "text",
    ["43°N", "91°N 10°E", "43°N 181°E", "43°61′N 10°0′E", "43.5°15′N 10°E", "1.5, 2.5", "4°N 1°O"],
)
def test_not_positions(text):
    assert parse_coordinate(text, "en") is None
