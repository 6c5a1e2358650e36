"""Writes numbered tests, and a `tests.toml` with their samples, limits and scores."""

from dataclasses import astuple, replace
from functools import partial

from mazejudge.base.errors import UsageError
from mazejudge.exporting.package import ExportedPackage
from mazejudge.exporting.read_back import score_of
from mazejudge.exporting.scores import batches
from mazejudge.exporting.trial import scoring_difference
from mazejudge.loading.plain_folder import stated_scoring
from mazejudge.model.comparison import Comparison
from mazejudge.model.scoring import Leaf
from mazejudge.testsets.settings import SETTINGS_FILE, Settings, StatedSubtask


def write_plain(package: ExportedPackage) -> None:
    loaded = package.loaded
    for index in range(len(loaded.tests)):
        package.add_case(package.number(index), index, ".out")
    tolerance, is_simple = _comparison(package)
    settings = Settings(
        time_limit_seconds=None if loaded.limits.derives_time else loaded.limits.time_seconds,
        memory_limit_mib=loaded.limits.memory_mib,
        float_tolerance=tolerance,
        samples=[package.number(i) for i, test in enumerate(loaded.tests) if test.is_sample],
    )
    package.files[SETTINGS_FILE] = _with_scores(package, settings).text().encode()
    if not is_simple:
        package.note("no checker, interactor or included file is written: set them up on the judge")
    if loaded.problem:
        seconds, mib = package.limits
        time = "a time limit" if loaded.limits.derives_time else f"{seconds:g} s"
        package.note(
            "plain files hold no statement, credits, validator or solution, and other judges do "
            f"not read {SETTINGS_FILE}: enter {time} and {mib} MiB on the judge"
        )


def _comparison(package: ExportedPackage) -> tuple[float | None, bool]:
    """The tolerance, and whether that is all there is to say of how outputs are judged."""
    every = {package.loaded.rules_for(test) for test in package.loaded.tests}
    ways = {
        astuple(each) if isinstance(each, Comparison) else None
        for rules in every
        for each in rules.checkers
    }
    first = next((each for rules in every for each in rules.checkers), None)
    tolerance = first.absolute_tolerance if isinstance(first, Comparison) else None
    stated = Comparison(absolute_tolerance=tolerance, relative_tolerance=tolerance)
    if ways != {astuple(stated)} or (tolerance or 0) >= 1:
        return None, False
    return tolerance, all(
        rules.is_plain for rules in every
    ) and not package.loaded.admission.includes


def _with_scores(package: ExportedPackage, settings: Settings) -> Settings:
    """They are stated only if, read back, they give every score that the problem gives."""
    loaded = package.loaded
    if loaded.scoring is None:
        return settings
    numbered = [replace(test, name=package.number(i)) for i, test in enumerate(loaded.tests)]
    leaves = [each for each in loaded.scoring.members if isinstance(each, Leaf)]
    try:
        if len(leaves) == len(numbered):
            weights = {package.number(leaf.index): leaf.worth or 0 for leaf in leaves}
            scored = replace(settings, weights=weights)
        else:
            scored = replace(settings, subtasks=_subtasks(package))
        if scoring := stated_scoring(scored, numbered):
            score, origins = partial(score_of, scoring), range(len(numbered))
            if not scoring_difference(loaded, origins, score):
                return scored
    except UsageError:
        pass
    package.note(f"the scores are left out, since {SETTINGS_FILE} cannot state them")
    return settings


def _subtasks(package: ExportedPackage) -> dict[str, StatedSubtask]:
    subtasks: dict[str, StatedSubtask] = {}
    for batch in batches(package):
        name = batch.name or "all"
        while name in subtasks:
            name += "-again"
        subtasks[name] = StatedSubtask(batch.points, [*map(package.number, batch.cases)])
    return subtasks
