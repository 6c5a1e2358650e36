"""Time parts two ranks only if it is more than noise."""

from made_results import passed, submission
from mazejudge.judging.ranking import ranked


def ranks(times, programs=None):
    results = [submission("a", passed("1", cpu_seconds=seconds)) for seconds in times]
    return [each.rank for each in ranked(results, programs=programs)]


def test_close_times_share_a_rank():
    assert ranks([0.012, 0.011, 0.03, 0.5, 0.55, 0.9]) == [1, 1, 1, 4, 4, 6]


def test_copies_of_a_program_share_a_rank_however_they_were_timed():
    assert ranks([0.1, 0.5, 0.9], ["x", "y", "x"]) == [1, 3, 1]
