"""Raw IDEAL-CT and Hamburg curves in the forms that laboratories save them in."""

import io

import pandas as pd
import pytest

from engine.__main__ import main
from engine.data.choices import AmbiguityError, Choices
from engine.errors import InputError
from engine.lab.performance.curves import curves_in, reduce_curves
from engine.reading.files import read_paths
from engine.reading.performance_files import read_tests
from tests.lab.performance.made_up import CT, LOAD, PASSES, RUT, TRAVEL

CRACKING = pd.DataFrame({"displacement_mm": TRAVEL, "load_kn": LOAD})
SIZED = CRACKING.assign(thickness_mm=62, diameter_mm=150)
RUTTING = pd.DataFrame({"passes": PASSES, "rut_depth_mm": RUT})


def text(table, *headers, **options):
    return table.round(6).to_csv(index=False, header=list(headers) or True, **options)


def bare(*columns):
    return pd.DataFrame(list(zip(*columns, strict=True))).round(6).to_csv(index=False, header=False)


def read(*contents):
    files = [(f"test {number}.csv", content.encode()) for number, content in enumerate(contents, 1)]
    return read_tests(files, Choices())


def reduced(*contents):
    return reduce_curves(read(*contents))[0]


@pytest.mark.parametrize(
    "content",
    [
        text(SIZED),
        text(SIZED, sep=";", decimal=","),
        text(pd.concat([CRACKING, SIZED[["thickness_mm", "diameter_mm"]][:1]], axis=1)),
        text(SIZED / [25.4, 0.0044482216, 25.4, 25.4], "Disp. (in)", "Force (lbf)", "Thickness (in)", "Diameter (in)"),
        "Thickness: 62 mm\nDiameter (mm),150\n\nTime,Force,Stroke\ns,N,mm\n" + bare(TRAVEL, -1000 * LOAD, -TRAVEL),
        "Height (in),2.44094,Dia.,150\nLVDT 1 [mm],Load [kN],Frame LVDT [mm]\n" + bare(0 * LOAD, LOAD, TRAVEL),
        text(SIZED, "Displacement (mm)", "Load (kN)", "Thickness (mm)", "Diameter").replace("\n", "\nmm,-,mm,mm\n", 1),
    ],
    ids=["plain", "European", "sizes typed once", "US", "units below", "several gauges", "units twice"],
)
def test_forms_of_an_ideal_ct_curve(content):
    assert reduced(content)["ct_index"].tolist() == pytest.approx([CT], rel=1e-3)


@pytest.mark.parametrize(
    ("content", "specimens"),
    [
        (text(RUTTING), ["test 1"]),
        (text(RUTTING[::-1]), ["test 1"]),
        (text(RUTTING / [2, -25.4], "Cycles", "Impression (in)", sep="\t"), ["test 1"]),
        ("Pass,Left rut (mm),Right rut (mm),Average rut (mm)\n" + bare(PASSES, RUT, RUT, RUT), ["Left", "Right"]),
        ("A,,B,\nPass,Rut,Pass,Rut\n" + bare(PASSES, RUT, PASSES, RUT), ["A", "B"]),
        (f"Specimen:,A\n{text(RUTTING)}\nSpecimen:,B\n{text(RUTTING)}", ["A", "B"]),
        (text(pd.concat([RUTTING, RUTTING])), ["test 1 (1)", "test 1 (2)"]),
        (text(pd.concat([RUTTING.assign(Specimen=name) for name in "AB"]).sort_index(kind="stable")), ["A", "B"]),
    ],
    ids=["plain", "reversed", "cycles", "wheels", "side by side", "stacked", "unnamed", "interleaved"],
)
def test_forms_of_a_hamburg_curve(content, specimens):
    table = reduced(content)
    assert table["specimen_id"].tolist() == specimens
    assert table[["passes", "rut_depth_mm", "sip_passes"]].mean().tolist() == pytest.approx([20000, 14, 12000], 1e-3)


def test_files_of_both_tests_are_not_joined_and_a_copy_counts_once():
    table = reduced(text(SIZED), text(RUTTING), text(RUTTING))
    assert table[["ct_index", "rut_depth_mm"]].notna().to_numpy().tolist() == [[True, False], [False, True]]


def test_what_a_file_leaves_out_is_asked_for():
    with pytest.raises(InputError, match="thickness and diameter"):
        reduced(text(CRACKING))
    with pytest.raises(InputError, match="Check its unit"):
        reduced(text(SIZED.assign(thickness_mm=2.44)))
    with pytest.raises(AmbiguityError, match="Load"):
        read(text(CRACKING, "Displacement (mm)", "Load"))


def test_a_table_of_results_is_not_a_curve():
    results = pd.DataFrame({"passes": [20000, 9000, 20000, 14000, 20000, 11000, 20000], "rut_depth_mm": range(3, 10)})
    assert curves_in(read(text(results))) == []
    with pytest.raises(InputError, match="no raw curve"):
        reduced(text(results))


def test_the_verb_reads_by_a_layout(tmp_path, capsys):
    (tmp_path / "wheel.csv").write_text("n,z\n" + bare(PASSES, -RUT))
    (tmp_path / "layout.toml").write_text('cells = "A1:B"\n[columns]\nA = "Passes"\nB = "Rut depth (mm)"\n')
    assert main(["performance", str(tmp_path / "wheel.csv"), "--layout", str(tmp_path / "layout.toml")]) == 0
    table = pd.read_csv(io.StringIO(capsys.readouterr().out))
    assert table[["rut_depth_mm", "sip_passes"]].to_numpy().tolist() == [[14, 12000]]


def test_fhwas_sheets_of_results(lab_data):
    workbook = [lab_data / "fhwa-mixes" / "Data.xlsx"]
    assert read_paths(workbook, ["IDEAL-CT"]).table.groupby("mix_id").size().tolist() == [5] * 6
    assert read_paths(workbook, ["HWTT (Analysis)"]).table[["passes", "rut_depth_mm"]].count().tolist() == [9, 9]


def test_both_tests_may_share_one_table_and_a_stub_is_reported():
    parts = [SIZED.assign(specimen_id="a"), RUTTING.assign(specimen_id="b"), SIZED[:3].assign(specimen_id="c")]
    table, findings = reduce_curves(read(text(pd.concat(parts))))
    assert sorted(table["specimen_id"]) == ["a", "b"]
    assert "fewer than 5: 3" in findings[0].message


def test_loads_beside_one_displacement_each_have_their_own_size():
    above = "Thickness (mm),62,70\nDiameter (mm),150,150\nDisplacement (mm),Load 1 (kN),Load 2 (kN)\n"
    assert reduced(above + bare(TRAVEL, LOAD, LOAD))["thickness_mm"].tolist() == [62, 70]
