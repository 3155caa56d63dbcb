"""Getting a plant's stockpiles in. Expected values are the cells of plant.csv, or arithmetic that is shown."""

from dataclasses import replace
from functools import reduce
from pathlib import Path

import pandas as pd
import pytest

from engine.design.search.goals import finish_blend
from engine.design.stockpiles import reading_remarks, stockpiles_in
from engine.errors import InputError
from engine.output.spreadsheets import csv_text
from engine.output.tables import stockpile_tables
from engine.project import Project
from engine.project.commands import stockpiles, worksheet
from engine.project.grids.grid import Edits, edit, pasted_table
from engine.project.grids.stockpiles import STOCKPILES
from tests.tables import read

PLANT = Path(__file__).parents[1] / "fixtures" / "design" / "plant.csv"
CELLS = pd.read_csv(PLANT, dtype=str).fillna("")


def sieves_down(cells):
    return cells.set_index("Stockpile").T.rename_axis("Sieve").to_csv(sep="\t")


def type_in(work, row, **cells):
    return edit(work, STOCKPILES, "SI", Edits({row: cells}))


def pasted(work, text, column=0):
    """What the grid makes of a paste on its first row. The editor reports only the cells that differ."""
    shown = STOCKPILES.texts(work, "SI")
    ids = [*shown.index, *(f"new {number}" for number in range(40))]
    typed = {
        row: {
            name: cell
            for name, cell in zip(shown.columns[column:], line.split("\t"), strict=False)
            if cell != shown[name].get(row, "")
        }
        for row, line in zip(ids, text.splitlines(), strict=False)
    }
    return pasted_table(shown, STOCKPILES.columns(work, "SI"), Edits(typed))


@pytest.fixture(scope="module")
def plant():
    return stockpiles.take_in(Project(), read(PLANT.read_text()))


def test_a_plant_is_read_whole(plant):
    stone, *_, sand, _, rap = plant.stockpiles
    assert (stone.gsa, stone.crushed_one_pct, stone.flat_elongated_pct, stone.max_pct) == (2.74, 100, 4, 50)
    assert (sand.faa_pct, sand.sand_equivalent_pct, sand.moisture_pct) == (39, 78, 5)
    assert (rap.pb_pct, rap.binder_grade, rap.passing["12.5"]) == (5, "PG 90-14", 99)
    assert reading_remarks(read(PLANT.read_text())) == [] and not plant.drafts


def test_gsa_alone_gives_gse():
    (pile,) = stockpiles_in(read("Stockpile,No. 4,No. 200,Gsb,Gsa\nStone,60,4,2.699,2.768"))
    assert pile.effective_gravity == pytest.approx(2.699 + 0.8 * (2.768 - 2.699))


def test_both_crushed_faces_may_share_a_cell(plant):
    piles = stockpiles_in(read(sieves_down(CELLS.assign(CAA=["95/90", "100", *[""] * 5, "95/90"]))))
    faces = [(pile.crushed_one_pct, pile.crushed_two_pct) for pile in piles]
    assert (faces[0], faces[1], faces[7]) == ((95, 90), (100, None), (95, 90))
    typed = type_in(plant, plant.stockpiles[0].id, crushed_one_pct="85 / 80").stockpiles[0]
    assert (typed.crushed_one_pct, typed.crushed_two_pct) == (85, 80)


@pytest.mark.parametrize(
    "text",
    [
        CELLS.to_csv(sep="\t", index=False),
        sieves_down(CELLS),
        sieves_down(CELLS).replace(".", ",").replace("No,", "No."),
    ],
    ids=["across", "down", "decimal commas"],
)
def test_a_sheet_pasted_with_its_headings_is_read_by_them(plant, text):
    for before in (Project(), plant):
        work = stockpiles.take_in(before, read(pasted(before, text)))
        assert [pile.cells for pile in work.stockpiles] == [pile.cells for pile in plant.stockpiles]
    assert work.stockpiles == plant.stockpiles  # with the same ids


def test_cells_without_headings_go_where_they_are_pasted(plant):
    assert pasted(plant, '3/4"\t100\t90\nNo. 4\t100\t100\nNo. 8\t100\t99') == ""
    assert pasted(plant, "12,5\t3,5\n36\t8,5", column=6) == ""


def test_gradations_wait_in_the_grid_for_their_gravities():
    work = stockpiles.take_in(
        Project(), read("Sieve (mm)\t20 mm stone\tDust\n26.5\t100\t100\n13.2\t40\t100\n0.075\t1\t9")
    )
    assert STOCKPILES.refusal(work) == "20 mm stone needs its Gsb." and 13.2 in STOCKPILES.openings(work)
    work = stockpiles.take_in(work, read("Stockpile\tGsb\tGsa\nDust\t2.6\t2.7\n20 mm stone\t2.7\t2.75"))
    assert [(pile.passing["13.2"], pile.gsb) for pile in work.stockpiles] == [(40, 2.7), (100, 2.6)]


def test_a_table_can_join_the_stockpiles_that_are_there(plant):
    work = stockpiles.take_in(plant, read("Stockpile,No. 4,No. 200,Gsb,Gsa\nGrit,80,3,2.6,2.7"), adds=True)
    assert work.stockpiles[:8] == plant.stockpiles and work.stockpiles[8].name == "Grit"


def test_sieves_are_added_and_removed(plant):
    work = reduce(stockpiles.add_sieve, ["45 mm", "13,2", "No. 40"], stockpiles.remove_sieve(plant, 37.5))
    assert {45, 13.2, 0.425} < set(STOCKPILES.openings(work)) and "37.5" not in work.stockpiles[0].passing
    with pytest.raises(InputError, match=r"has 4\.75 mm already"):
        stockpiles.add_sieve(plant, "No. 4")
    with pytest.raises(InputError, match="wide is not a sieve"):
        stockpiles.add_sieve(plant, "wide")


@pytest.mark.parametrize(
    ("cells", "said"),
    [
        ({"gsa": "2.5"}, "No. 57 has a Gsa below its Gsb"),
        ({"faa_pct": "4.6"}, "No. 57: Fine aggregate angularity is 5%. It must be from 25 to 70%"),
        ({"passing 25": "970"}, "No. 57: Passing 25 mm is 970.0%"),
        ({"crushed_one_pct": "80/85"}, "more with two crushed faces than with one"),
        ({"min_pct": "60"}, "a minimum share above its maximum"),
    ],
)
def test_a_slip_is_named_and_changes_nothing(plant, cells, said):
    work = type_in(plant, plant.stockpiles[0].id, **cells)
    assert said in STOCKPILES.refusal(work) and work.stockpiles == plant.stockpiles


@pytest.mark.parametrize("system", ["SI", "US"])
def test_the_download_reads_back_and_its_text_stays_text(plant, system):
    first = plant.stockpiles[0].model_copy(update={"name": "=1+1", "deviation": {"4.75": 1.5}})
    piles = replace(plant, stockpiles=(first, *plant.stockpiles[1:])).stockpiles
    text = csv_text(stockpile_tables.sheet(piles, system))
    assert "\n'=1+1," in text
    for got, pile in zip(stockpiles_in(read(text)), piles, strict=True):
        assert got.cells == pile.cells | {"cost_per_tonne": pytest.approx(pile.cost_per_tonne, rel=1e-4)}


def test_a_plant_with_no_prices_or_maximum_shares_can_be_blended_by_hand():
    cells = CELLS.drop(columns=["Cost (per tonne)", "Max %"])
    work = stockpiles.take_in(Project(), read(cells.to_csv(index=False)))
    assert worksheet.by_names(work, worksheet.blend_shown(work, None)).shares["Hydrated lime"] == 0
    blend = finish_blend(worksheet.brief_with(work, "PG 64-22"), work.model(), {"RAP": 15})
    assert blend.shares["RAP"] == 15 and sum(blend.shares.values()) == pytest.approx(100)
