"""Specimens of one mix are held out together, whatever they are named. The data are simulated."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from engine.errors import InputError
from engine.learning.training.comparison import compare
from engine.learning.training.settings import Settings
from engine.learning.training.trainer import compare_usual, train
from engine.learning.training.training_set import prepare
from engine.project.storage.forms.training import TRAINED
from sample_data.simulate import simulate
from tests.tables import read

MIXES = 20


def specimens(voids=0.0, sieves=0.0, binder=0.0, seed=0):
    """Three specimens of each simulated mix, each with an ID of its own. The arguments are deviations of noise."""
    rng = np.random.default_rng(seed)
    mixes = simulate(MIXES, seed).drop(columns=["gmm", "gmb", "gsb", "gb", "phase_deg"])
    mixes = mixes[mixes["frequency_hz"].isin([10, 0.5])]
    mix = pd.factorize(mixes["mix_id"])[0]
    own_level = 10 ** rng.normal(0, 0.12, MIXES)[mix]  # which no input explains, and only a leak can predict
    copies = []
    for replicate in range(3):
        copy = mixes.assign(mix_id=[f"S{3 * each + replicate:02}" for each in mix], Truth=mix, Replicate=replicate)
        copy["e_star_mpa"] *= own_level * 10 ** rng.normal(0, 0.01, len(copy))
        new_voids = copy["va_pct"] + rng.uniform(-voids, voids, MIXES)[mix]
        copy["vbe_pct"] *= (100 - new_voids) / (100 - copy["va_pct"])
        copy["va_pct"] = new_voids
        copy["pb_pct"] += rng.normal(0, binder, MIXES)[mix]
        for name in copy.filter(like="passing").columns[3:]:
            copy[name] += rng.normal(0, sieves * (0.3 if name in ("passing_0.15", "passing_0.075") else 1), MIXES)[mix]
        copies.append(copy)
    return pd.concat(copies, ignore_index=True)


def mixes_split(training):
    return int((pd.Series(training.groups).groupby(training.cases["Truth"]).nunique() > 1).sum())


def test_specimen_ids_no_longer_flatter_the_network():
    """Held out by name, a specimen is predicted from its own mix, and the score is far better than the truth."""
    training = prepare(read(specimens(voids=0.4)), Settings(folds=4, restarts=1))
    by_name = replace(training, groups=pd.factorize(training.names)[0])
    flattered = compare(by_name, ["mean", "pcnn"]).scores["rmse_log"]
    honest = compare(training, ["mean", "pcnn"]).scores["rmse_log"]
    assert flattered["pcnn"] < flattered["mean"] and honest["pcnn"] > 1.5 * flattered["pcnn"]
    assert honest["pcnn"] > honest["mean"]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("noise", [{}, {"voids": 2.0}, {"voids": 0.5, "sieves": 0.6, "binder": 0.07}], ids=str)
@pytest.mark.parametrize("without", [[], ["pb_pct"]], ids=str)
def test_specimens_that_differ_in_voids_or_by_noise_are_one_mix(noise, without, seed):
    training = prepare(read(specimens(**noise, seed=seed).drop(columns=without)), Settings())
    assert (training.name_count, training.group_count, mixes_split(training)) == (60, MIXES, 0)


def test_specimens_that_are_rounded_differently_are_one_mix():
    table = specimens()
    sieves = table.filter(like="passing").columns[:-2]
    table.loc[table["Replicate"] == 1, sieves] = table[sieves].round()
    assert prepare(read(table), Settings()).group_count == MIXES


def test_specimens_are_one_mix_without_a_gradation():
    table = specimens(voids=1.0)
    assert mixes_split(prepare(read(table.drop(columns=table.filter(like="passing"))), Settings())) == 0


def test_a_chosen_column_of_specimen_ids_does_not_part_a_mix():
    table = specimens(voids=0.5).rename(columns={"mix_id": "Core"})
    training = prepare(read(table), Settings(group="Core"))
    assert (training.group_count, mixes_split(training)) == (MIXES, 0)


def test_a_chosen_column_that_cuts_across_every_mix_is_refused():
    with pytest.raises(InputError, match="Specimen cannot be what is held out"):
        compare_usual(read(specimens()), Settings(group="Replicate"))


def test_a_comparison_that_was_stored_with_other_groups_opens_and_says_so():
    trained = train(read(specimens()), Settings(folds=3), ["mean"])
    attachments = {}
    stored = TRAINED.write(trained, attachments)
    stored["models"]["mean"] |= {"groups": 3 * MIXES, "standing": None}  # as the first release counted them
    opened = TRAINED.read(stored, attachments)
    assert opened.is_regrouped and opened.models["mean"].standing is None and not trained.is_regrouped


def test_a_wider_grouping_is_kept():
    table = specimens(voids=0.5)
    assert prepare(read(table.assign(Quarry=table["Truth"] // 4)), Settings(group="Quarry")).group_count == 5


def test_a_series_of_binder_contents_or_of_doses_is_not_one_mix():
    one = simulate(1).drop(columns=["gmm", "gmb", "gsb", "gb"]).head(1).drop(columns=["e_star_mpa", "phase_deg"])

    def groups(**varied):
        count = len(next(iter(varied.values())))
        table = one.loc[[0] * count].assign(mix_id=[f"M{n}" for n in range(count)], **varied)
        table["Toughness"] = np.random.default_rng(0).uniform(5, 9, count)
        return prepare(read(table), Settings("Toughness")).group_count

    assert groups(pb_pct=[4.5, 5.0, 5.5, 6.0]) == 4
    assert groups(Fibre=[0.0, 0.0, 0.2, 0.2, 0.4, 0.4]) == 3
    assert groups(Fibre=np.linspace(0, 1, 30)) == 30
    # Each is within the tolerance of the next, and yet the ends are different mixes.
    assert groups(pb_pct=np.linspace(4, 7, 40)) >= 5
