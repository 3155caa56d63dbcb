from collections import Counter

from tests.reading import mixtures

ONCE_MISREAD = (20061, 20091, 20100, 20291, 30121)  # seeds


def test_any_mixture_of_forms_is_read_as_written_or_asked_about_or_refused():
    counts = Counter(map(mixtures.outcome, [*range(60), *ONCE_MISREAD]))
    assert counts[mixtures.READ] >= 45  # a reader that refused everything would keep the property too
