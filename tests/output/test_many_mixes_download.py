import pytest

from engine.asphalt.specifications.specification import m323
from engine.output.spreadsheets import csv_bytes
from engine.output.tables.check_tables import screened
from engine.units import MPA_PER_PSI
from engine.what_if.many_mixes import screen_mixes
from tests.tables import frame, messages, read


def test_the_download_has_the_chosen_units_each_verdict_and_each_reason_and_reads_back(reference):
    mixes = read(frame({"mix_id": "=A", "va_pct": 4.25}, {"mix_id": "B", "va_pct": 44.0}))
    found = screen_mixes(reference, mixes, m323(), 5, (21.1, 10))
    table = screened(found, "M 323", "US")
    ksi = found.table["predicted_mpa"][0] / MPA_PER_PSI / 1000
    assert table["Predicted |E*| (ksi)"][0] == float(f"{ksi:.3g}")
    assert table["M 323"].tolist() == found.verdicts.tolist()
    assert table["What is wrong"].tolist() == ["", "Air voids is 44 %. It must be from 0.3 to 30."]

    again = read(csv_bytes(table))
    assert again.table["mix_id"].tolist() == ["=A", "B"]
    assert again.table.loc[0, ["va_pct", "temperature_c"]].tolist() == pytest.approx([4.25, 21.1])
    assert not messages(again, "warning")
    second = screened(screen_mixes(reference, again, m323(), 5, (21.1, 10)), "M 323", "US")
    assert second["Predicted |E*| (ksi)"][0] == table["Predicted |E*| (ksi)"][0]
