"""The `fire` problem, tied together."""

from functools import partial
from typing import Any

from mazejudge import Family, Problem
from mazejudge_generators.deferred import Deferred
from mazejudge_generators.fire import corridors, crowds, edges, races, scattered, steps
from mazejudge_generators.fire.coverage import COVERAGE
from mazejudge_generators.fire.standard import STANDARD_SET
from mazejudge_generators.kit.shrinking import complexity, shrink_steps
from mazejudge_reference.fire import SOLUTIONS, STATEMENT, maze, solver
from mazejudge_reference.fire.maze import MAX_SIDE
from mazejudge_reference.fire.solver import PUZZLE

PROBLEM = Problem[Any](
    name="fire",
    title="Fire! (BOJ 4179)",
    time_limit_seconds=1,
    memory_limit_mib=256,
    read=maze.read,
    write=maze.write,
    solve=solver.solve,
    draw=PUZZLE.draw,
    samples=("4 4\n####\n#JF#\n#..#\n#..#\n", "3 3\n###\n#J.\n#.F\n"),
    size_means="the longer side of the grid",
    families=(
        Family(scattered.random, 1, MAX_SIDE, stress_weight=2),
        Family(scattered.rectangle, 2, MAX_SIDE, stress_weight=4),
        Family(scattered.depth_first, 3, MAX_SIDE),
        Family(scattered.prim, 3, MAX_SIDE),
        Family(scattered.braided, 3, MAX_SIDE),
        Family(scattered.rooms, 3, MAX_SIDE),
        Family(scattered.caves, 3, MAX_SIDE),
        Family(races.tie, 5, MAX_SIDE, stress_weight=2),
        Family(races.win_by_one, 5, MAX_SIDE, stress_weight=2),
        Family(races.one_fire_of_many, 5, MAX_SIDE),
        Family(races.fire_from_side, 4, MAX_SIDE, stress_weight=0.5),
        Family(races.fire_along_edge, 4, MAX_SIDE, stress_weight=0.5),
        Family(races.no_fire, 5, MAX_SIDE),
        Family(races.sealed_fire, 5, MAX_SIDE),
        Family(races.burning_shortcut, 6, MAX_SIDE),
        Family(races.exit_top, 5, MAX_SIDE, stress_weight=0.5),
        Family(races.exit_bottom, 5, MAX_SIDE, stress_weight=0.5),
        Family(races.exit_left, 5, MAX_SIDE, stress_weight=0.5),
        Family(races.exit_right, 5, MAX_SIDE, stress_weight=0.5),
        Family(races.wide, 6, MAX_SIDE),
        Family(races.tall, 6, MAX_SIDE),
        Family(edges.single_cell, 1, 1, stress_weight=0.1),
        Family(edges.single_row, 1, MAX_SIDE, stress_weight=0.2),
        Family(edges.single_column, 1, MAX_SIDE, stress_weight=0.2),
        Family(edges.start_on_edge, 3, MAX_SIDE, stress_weight=0.3),
        Family(edges.fire_in_door, 3, MAX_SIDE, stress_weight=0.3),
        Family(edges.walled_in, 3, MAX_SIDE, stress_weight=0.3),
        Family(edges.wrap_around, 4, MAX_SIDE, stress_weight=0.5),
        Family(corridors.snake, 4, MAX_SIDE, stress_weight=0.3),
        Family(corridors.snake_tie, 5, MAX_SIDE, stress_weight=0.3),
        Family(corridors.spiral, 5, MAX_SIDE, stress_weight=0.3),
        Family(corridors.staircase, 4, MAX_SIDE, stress_weight=0.3),
        Family(crowds.open_room, 3, MAX_SIDE, stress_weight=0.3),
        Family(crowds.corner_to_corner, 3, MAX_SIDE, stress_weight=0.3),
        Family(crowds.sealed_room, 4, MAX_SIDE, stress_weight=0.3),
        Family(crowds.many_fires, 5, MAX_SIDE, stress_weight=0.3),
        Family(crowds.fire_field, 5, MAX_SIDE, stress_weight=0.3),
        Family(crowds.fire_diagonal, 5, MAX_SIDE, stress_weight=0.3),
        Family(crowds.branching_tree, 5, MAX_SIDE, stress_weight=0.3),
        Family(crowds.crowd_then_corridor, 20, MAX_SIDE, stress_weight=0.1),
    ),
    standard_set=STANDARD_SET,
    shrink=shrink_steps(PUZZLE),
    mutate=steps.mutate,
    complexity=partial(complexity, PUZZLE),
    coverage=COVERAGE,
    misreadings=Deferred(lambda: PUZZLE.misreadings),
    solutions=SOLUTIONS,
    # These keep their verdicts under another judge's limits, and on PyPy.
    exported_solutions=(
        "accepted/{one_queue.cpp,layers.py}",
        "wrong_answer/{wins_ties.cpp,assumes_one_fire.py,sixteen_bit_minutes.cpp}",
        "run_time_error/needs_a_fire.py",
        "time_limit_exceeded/scans_grid_each_minute.cpp",
    ),
    statement=STATEMENT,
)
