"""The charts of the PCA explorer and of a comparison. Expected values follow from what each chart is said to show."""

import numpy as np
import pytest

from engine.learning.exploration import explore
from engine.learning.training.settings import Settings
from engine.output.figures import pca_figures, validation_figures


@pytest.fixture(scope="module")
def exploration(campaign):
    return explore(campaign, Settings())


def test_a_mix_of_the_data_is_placed_on_its_own_score(campaign, exploration):
    assert exploration.place(campaign.cases.take(np.array([7]))) == pytest.approx(exploration.scores[[7]])


def test_a_biplots_arrow_points_the_way_in_which_its_input_rises(exploration):
    notes = pca_figures.biplot(exploration, [0, 1], "mix_id", [], "SI").layout.annotations
    for values, arrow in zip(exploration.values.T, notes[::2], strict=True):
        assert np.sign(arrow["x"]) == np.sign(np.corrcoef(values, exploration.scores[:, 0])[0, 1])


def test_moduli_are_coloured_on_a_log_scale(exploration):
    points = pca_figures.scores(exploration, [0, 1], "e_star_mpa", [], "SI").data[1]
    assert 10**points.marker.color == pytest.approx(exploration.rows["e_star_mpa"].to_numpy())


def test_a_models_line_never_joins_two_isotherms(trained):
    comparison = trained.comparison
    name = comparison.training.names[0]
    temperatures = comparison.training.cases["temperature_c"][comparison.training.names == name]
    line = validation_figures.one_mix(comparison, name, ["pcnn"], "SI").data[1]
    assert np.isnan(line.x).sum() == len(np.unique(temperatures)) - 1
    assert np.nanmin(np.diff(line.x)) >= 0
