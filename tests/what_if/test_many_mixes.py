from engine.asphalt.specifications.specification import m323
from engine.what_if.many_mixes import screen_mixes
from tests.tables import frame, read

SOUND = {"mix_id": "Trial", "nmas_mm": 12.5, "passing_12.5": 95.0, "passing_2.36": 35.0, "pbe_pct": 4.5}


def test_rows_that_share_a_name_each_get_their_own_verdict(reference):
    """M 323 limits the dust ratio to 1.2, and 7% of dust on 4.5% of binder is 1.56. Voids of 44% are an error."""
    mixes = read(frame(SOUND, SOUND | {"passing_0.075": 7.0}, SOUND | {"va_pct": 44.0}, SOUND))
    verdicts = screen_mixes(reference, mixes, m323(), 5, (21.1, 10)).verdicts
    assert verdicts.tolist() == [
        "9 passed, 8 not judged",
        "✗ Dust ratio",
        "14 not judged",
        "9 passed, 8 not judged",
    ]
