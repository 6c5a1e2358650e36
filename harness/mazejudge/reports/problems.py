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


def print_problems(listed: Listed) -> None:
    console = make_console()
    for problem, aliases in listed:
        console.print(f"{' or '.join([problem.name, *aliases])}: {problem.title}", style="bold")
        limits = f"{problem.time_limit_seconds:g} s, {problem.memory_limit_mib} MiB"
        console.print(f"Limits: {limits}. A family's size is {problem.size_means}.\n")
        rows = [(f.name, f"{f.min_size}-{f.max_size}", f.description) for f in problem.families]
        print_table(console, ("family", ">sizes", "what it tests"), rows)
        console.print()
