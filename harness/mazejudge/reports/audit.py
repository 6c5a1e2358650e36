"""The terminal report of `audit`."""

from collections.abc import Sequence

from rich.console import Console

from mazejudge.auditing.results import AuditResult, Survivor
from mazejudge.reports.terminal import counted, print_notes, print_table, safe


def print_audit(console: Console, result: AuditResult) -> None:
    _print_survivors(
        console, "Wrong solutions of the catalogue that pass", result.catalogue_survivors
    )
    found = [each for each in result.survivors if each.distinguished]
    _print_survivors(console, "Mutants that pass, though an input breaks them", found)
    rest = [each for each in result.survivors if not (each.distinguished or each.untried)]
    _print_survivors(console, "Mutants that pass, not distinguished from the original", rest)
    untried = [each for each in result.survivors if each.untried]
    _print_survivors(console, "Mutants that pass, untried by the search", untried)
    _print_names(console, "Wrong solutions that could not be run", result.catalogue_not_run)
    _print_names(console, "Goals that no test reaches", result.missed_goals, "; ")
    _print_names(console, "Tests that catch nothing that another does not", result.redundant_tests)

    console.print(f"{result.problem}, {counted(result.tests, 'test')}", style="bold")
    rows = [
        ("mutants killed", result.killed, result.mutants),
        ("catalogue rejected", result.catalogue_rejected, result.catalogue),
        ("goals reached", result.goals - len(result.missed_goals), result.goals),
    ]
    shares = [(name, f"{n} of {total}", f"{100 * n // total}%") for name, n, total in rows if total]
    print_table(console, ("", ">count", ">share"), shares)
    if result.mutants_not_compiled:
        console.print(
            f"Not counted: {counted(result.mutants_not_compiled, 'mutant')} that did not compile."
        )
    console.print()
    _print_conclusion(console, result)
    print_notes(console, result.notes, result.sandbox, result.time_scale)


def incompleteness(result: AuditResult) -> str:
    """What keeps the audit from being complete, as a sentence; empty if nothing does."""
    untried, not_run = len(result.untried), len(result.catalogue_not_run)
    causes = [
        *["it was interrupted"] * result.interrupted,
        *["a step failed, as the notes say"] * bool(result.errors),
        *[f"{counted(not_run, 'wrong solution')} could not be run"] * bool(not_run),
        *[f"the search left {counted(untried, 'surviving mutant')} untried"] * bool(untried),
    ]
    advice = " A longer --seconds tries more." * (bool(untried) and not result.errors)
    return f"The audit is incomplete: {'; '.join(causes)}.{advice}" if causes else ""


def _print_conclusion(console: Console, result: AuditResult) -> None:
    if result.output:
        changes = f"{len(result.added)} added, {len(result.dropped)} dropped"
        total = counted(result.tests + len(result.added) - len(result.dropped), "case")
        console.print(safe(f"Wrote {total} to {result.output}: {changes}."))
    if result.gaps:
        advice = (
            "a longer --seconds may close more" if result.added else "--harden -o DIR adds cases"
        )
        console.print(f"{counted(len(result.gaps), 'known gap')}: {advice}.", style="bold red")
    if not result.is_complete:
        console.print(incompleteness(result), style="bold yellow")
    elif not result.gaps:
        console.print("No known gap. That is evidence, not proof.", style="bold green")


def _print_survivors(console: Console, heading: str, survivors: Sequence[Survivor]) -> None:
    if survivors:
        console.print(f"{heading}:", style="bold")
        for each in survivors:
            place = f"{each.file}:{each.line}:{each.column}" if each.line else each.file
            tried = "untried" if each.untried else f"{counted(each.inputs_tried, 'input')} tried"
            effort = "" if each.distinguished else f"  ({tried})"
            console.print(safe(f"  {place}: {each.change}").append(effort, "dim"))
        console.print()


def _print_names(
    console: Console, heading: str, names: Sequence[str], separator: str = ", "
) -> None:
    if names:
        console.print(f"{heading}:", style="bold")
        console.print(safe(separator.join(names) + "\n"), soft_wrap=False)
