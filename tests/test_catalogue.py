"""The standard sets give every shipped solution the verdict that its folder names."""

import pytest

import mazejudge
from mazejudge.catalogue import catalogue
from support import FIRE, WALLS, needs

each_problem = pytest.mark.parametrize("problem", [FIRE, WALLS], ids=lambda problem: problem.name)


@each_problem
def test_every_solution_earns_its_verdict(problem):
    needs("cpp")
    needs("java")
    solutions = catalogue(problem)
    results = mazejudge.judge(problem, [each.path for each in solutions]).submissions
    pairs = zip(solutions, results, strict=True)
    assert {s.name: r.verdict for s, r in pairs if r.verdict not in s.verdicts} == {}


@each_problem
def test_the_catalogue_is_broad_and_described(problem):
    solutions = catalogue(problem)
    assert sum(not each.is_correct for each in solutions) >= 25
    assert {each.path.suffix for each in solutions if each.is_correct} == {".py", ".cpp", ".java"}
    assert all(each.description for each in solutions)
