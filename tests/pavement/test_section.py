import pytest

from engine.documents import dump
from engine.errors import InputError
from engine.pavement.examples import SECTIONS, example_section
from engine.pavement.section import load_section, make_section


@pytest.mark.parametrize("name", SECTIONS)
def test_a_section_survives_its_file(name):
    assert load_section(dump(example_section(name))) == example_section(name)


@pytest.mark.parametrize(
    ("place", "change", "refusal"),
    [
        (1, {"thickness_mm": -200}, "Granular base: Thickness is -200 mm"),
        (1, {"thickness_mm": None}, "Granular base: It needs a thickness"),
        (1, {"thickness_mm": "deep"}, "layer Granular base is not valid at .*(?i:thickness)"),
        (1, {"modulus_mpa": float("nan")}, "layer Granular base is not valid at .*(?i:modulus)"),
        (1, {"modulus_mpa": 0, "name": None}, "Layer 2: Modulus is 0 MPa"),
        (1, {"modulus_mpa": None, "asphalt": False}, "Granular base: It needs a modulus"),
        (1, {"modulos": 3}, "layer Granular base is not valid at modulos"),
        (1, {"mix": "A"}, "Granular base: It has both"),
        (0, {"mix": "A"}, "Asphalt: It keeps one mix"),
        (2, {"poisson": 0.501}, "Subgrade: Poisson's ratio is 0.501. It must be from 0 to 0.5"),
        (2, {"thickness_mm": 900}, "Subgrade: The last layer"),
        (2, {"modulus_mpa": None}, "Subgrade: The last layer"),
    ],
)
def test_an_impossible_layer_is_refused_by_its_name(place, change, refusal):
    fields = example_section().model_dump()
    fields["layers"][place].update(change)
    with pytest.raises(InputError, match=refusal):
        make_section(fields)


@pytest.mark.parametrize(
    ("change", "refusal"),
    [
        ({"climate": None}, "needs \\[climate\\]"),
        ({"climate": {"air_c": [68, 80]}}, "68 is not from -50 to 45"),
        ({"load": {"spacing_mm": 13}}, "stand on one another"),
        ({"layers": []}, "no layers"),
        ({"layers": [{"thickness_mm": 50, "poisson": 0.35}] * 6 + [{"modulus_mpa": 50, "poisson": 0.4}]}, "Layer 7"),
    ],
)
def test_other_faults_are_named(change, refusal):
    with pytest.raises(InputError, match=refusal):
        make_section(example_section().model_dump() | change)
