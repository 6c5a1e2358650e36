"""The report of `problems`."""

from typing import Any

from mazejudge.model.problem import Problem
from mazejudge.model.results import JSON_SCHEMA
from mazejudge.reports.terminal import make_console, print_table

Listed = list[tuple[Problem[Any], list[str]]]


def problems_json(listed: Listed) -> dict[str, Any]:
    problems = [
        {
            "name": problem.name,
            "aliases": aliases,
            "title": problem.title,
            "time_limit_seconds": problem.time_limit_seconds,
            "memory_limit_mib": problem.memory_limit_mib,
            "size_means": problem.size_means,
            "families": [
                {
                    "name": family.name,
                    "min_size": family.min_size,
                    "max_size": family.max_size,
                    "description": family.description,
                }
                for family in problem.families
            ],
        }
        for problem, aliases in listed
    ]
    return {"schema": JSON_SCHEMA, "problems": problems}


def print_problems(listed: Listed, with_families: bool = False) -> None:
    console = make_console()
    if not with_families:
        lines = [(each.name, ", ".join(also), each.title, _limits(each)) for each, also in listed]
        print_table(console, ("problem", "also", "title", "limits"), lines)
        console.print("\n`mazejudge problems NAME` lists a problem's generator families.")
        return
    for problem, aliases in listed:
        console.print(f"{' or '.join([problem.name, *aliases])}: {problem.title}", style="bold")
        console.print(f"Limits: {_limits(problem)}. A family's size is {problem.size_means}.\n")
        rows = [(f.name, f"{f.min_size}-{f.max_size}", f.description) for f in problem.families]
        print_table(console, ("family", ">sizes", "what it tests"), rows)
        console.print()


def _limits(problem: Problem[Any]) -> str:
    return f"{problem.time_limit_seconds:g} s, {problem.memory_limit_mib} MiB"
