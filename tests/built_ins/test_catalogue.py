"""The standard sets give every shipped solution the verdict that its folder names."""

from dataclasses import replace

import pytest

import mazejudge
from mazejudge.loading.loader import load
from mazejudge.model.verdict import TOO_COSTLY
from support import FIRE, WALLS, needs

each_problem = pytest.mark.parametrize("problem", [FIRE, WALLS], ids=lambda problem: problem.name)


def misjudged(problem, solutions):
    needs("cpp")
    needs("java")
    results = mazejudge.judge(problem, [each.path for each in solutions]).submissions
    pairs = zip(solutions, results, strict=True)
    return {s.name: r.verdict for s, r in pairs if r.verdict not in s.verdicts}


def is_slow(solution):
    return solution.verdicts <= set(TOO_COSTLY)


@pytest.mark.long
@pytest.mark.exhaustive
@each_problem
def test_right_and_wrong_solutions_earn_their_verdicts(problem):
    assert misjudged(problem, [each for each in load(problem).solutions if not is_slow(each)]) == {}


@pytest.mark.long
@pytest.mark.exhaustive
@each_problem
def test_slow_solutions_earn_their_verdicts(problem):
    # The same cases from the hardest down: in the set's order, they pass slowly for minutes first.
    slow = [each for each in load(problem).solutions if is_slow(each)]
    backwards = replace(problem, samples=(), standard_set=problem.standard_set[::-1])
    assert misjudged(backwards, slow) == {}


@each_problem
def test_the_catalogue_is_broad_and_described(problem):
    solutions = load(problem).solutions
    assert sum(not each.is_correct for each in solutions) >= 25
    assert {each.path.suffix for each in solutions if each.is_correct} == {".py", ".cpp", ".java"}
    assert all(each.description for each in solutions)
