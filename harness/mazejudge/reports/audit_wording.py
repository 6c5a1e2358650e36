"""What the terminal and the page both say of an audit."""

import shlex
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mazejudge.auditing.results import AuditResult, Survivor, goal_label
from mazejudge.base.files import some
from mazejudge.reports.terminal import counted


class Figure(NamedTuple):
    label: str
    meaning: str
    before: int
    """In the audited set."""
    after: int
    """In the new one."""
    total: int

    def share(self, count: int) -> str:
        return f"{100 * count // self.total}%"


class SurvivorGroup(NamedTuple):
    heading: str
    survivors: Sequence[Survivor]


def figures(result: AuditResult) -> list[Figure]:
    def figure(label: str, meaning: str, total: int, missed: Sequence[str]) -> Figure:
        before = total - len(missed)
        closed = sum(name in result.closed_by for name in missed)
        return Figure(label, meaning, before, before + closed, total)

    mutants, wrong, misread = (
        [each.name for each in listed]
        for listed in (result.survivors, result.catalogue_survivors, result.misreading_survivors)
    )
    goals = [goal_label(goal) for goal in result.missed_goals]
    found = [
        figure("mutants killed", "right solutions with one small change", result.mutants, mutants),
        figure("catalogue rejected", "the problem's wrong solutions", result.catalogue, wrong),
        figure("misreadings caught", "ways to get the rules wrong", result.misreadings, misread),
        figure(
            "goals reached", "bounds and situations that a test should have", result.goals, goals
        ),
    ]
    return [each for each in found if each.total]


def survivor_groups(result: AuditResult) -> list[SurvivorGroup]:
    """The known gaps first."""
    passes = "pass the audited set" if result.output else "pass"
    kinds = {"Misreadings": result.misreading_survivors, "Mutants": result.survivors}
    states = {
        "though an input breaks them": lambda each: each.distinguished,
        "and may be harmless": lambda each: not (each.distinguished or each.untried),
        "untried by the search": lambda each: each.untried,
    }
    groups = [SurvivorGroup(f"Wrong solutions that {passes}", result.catalogue_survivors)]
    groups += [
        SurvivorGroup(f"{kind} that {passes}, {state}", [*filter(is_in_state, survivors)])
        for state, is_in_state in states.items()
        for kind, survivors in kinds.items()
    ]
    return [group for group in groups if group.survivors]


def outcome_of(survivor: Survivor, result: AuditResult) -> str:
    if test := result.closed_by.get(survivor.name):
        return f"now caught by {test}"
    if survivor.distinguished:
        return "an input was found" if survivor.input is not None else "a large input was found"
    return "untried" if survivor.untried else f"right on {counted(survivor.inputs_tried, 'input')}"


def missed_goals(result: AuditResult) -> list[str]:
    tests = {goal: result.closed_by.get(goal_label(goal)) for goal in result.missed_goals}
    return [f"{goal} (now reached by {test})" if test else goal for goal, test in tests.items()]


def redundancy(result: AuditResult) -> str:
    if not result.redundant_tests or result.output:
        return ""
    count, examples = len(result.redundant_tests), ", ".join(some([*result.redundant_tests]))
    return (
        f"{counted(count, 'test')} {'catches' if count == 1 else 'catch'} nothing that another "
        f"does not ({examples}). That does no harm; --minimize -o DIR writes a smaller set."
    )


def conclusion(result: AuditResult) -> str:
    sentences = []
    if result.output and result.output_is_kept:
        sentences.append(f"Added {counted(len(result.added), 'test')} to {result.output}.")
    elif result.output:
        changes = f"{len(result.added)} added, {len(result.dropped)} dropped"
        total = counted(result.tests + len(result.added) - len(result.dropped), "case")
        sentences.append(f"Wrote {total} to {result.output}: {changes}.")
    where = " in the new set" * bool(result.output)
    if result.gaps:
        sentences.append(f"{counted(len(result.gaps), 'known gap')}{where}.")
    elif result.is_complete:
        sentences.append(f"No known gap{where}. That is evidence, not proof.")
    return " ".join(sentences)


def incompleteness(result: AuditResult) -> str:
    """What keeps the audit from being complete, as a sentence; empty if nothing does."""
    untried, not_run = len(result.untried), len(result.catalogue_not_run)
    causes = [
        *["it was interrupted"] * result.interrupted,
        *["a step failed, as the notes say"] * bool(result.errors),
        *[f"{counted(not_run, 'wrong solution')} could not be run"] * bool(not_run),
        *[f"the search left {counted(untried, 'survivor')} untried"] * bool(untried),
    ]
    return f"The audit is incomplete: {'; '.join(causes)}." if causes else ""


def next_steps(result: AuditResult) -> Iterator[str]:
    survivors = (*result.survivors, *result.misreading_survivors)
    if result.output and not result.output_is_kept:
        yield f"judge on the new set with --tests {shlex.quote(result.output)}."
    if result.errors:
        yield "mend what the notes name, and run the audit again."
    elif result.gaps and result.added:
        yield "a longer --seconds may close more gaps. Write a test for each that stays open."
    elif result.gaps or (result.missed_goals and not result.output):
        output = shlex.quote(result.suggested_output)
        flags = f"--harden -o {output}" + " and a longer --seconds" * bool(result.untried)
        yield f"run it again with {flags}, which adds the tests that are missing."
    elif result.untried:
        yield "run it again with a longer --seconds."
    elif any(not each.distinguished for each in survivors):
        yield "read what may be harmless. If you can think of an input that breaks one, add it."
