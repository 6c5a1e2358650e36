"""Takes a problem's `Outline` from its tests and its scoring."""

from collections.abc import Iterator

from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.outline import Outline, Sample, SubtaskTests
from mazejudge.model.scoring import Group, Leaf


def outline_of(loaded: LoadedProblem) -> Outline:
    samples = (
        Sample(
            test.name,
            test.shown_path,
            None if loaded.rules_for(test).interactor else test.answer_path,
        )
        for test in loaded.tests
        if test.is_sample
    )
    subtasks = (
        SubtaskTests(group.name, group.max_score, _test_names(group, loaded))
        for group in (_parts(loaded.scoring) if loaded.scoring else ())
        if isinstance(group, Group) and group.is_subtask
    )
    return Outline(tuple(samples), tuple(subtasks))


def _test_names(group: Group, loaded: LoadedProblem) -> tuple[str, ...]:
    indices = {part.index for part in _parts(group) if isinstance(part, Leaf)}
    return tuple(loaded.tests[index].name for index in sorted(indices))


def _parts(part: Group | Leaf) -> Iterator[Group | Leaf]:
    yield part
    for member in part.members if isinstance(part, Group) else ():
        yield from _parts(member)
