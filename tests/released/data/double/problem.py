from mazejudge import Coverage, Family, Problem, Program, Recipe, Subtask

PROBLEM = Problem(
    name="double",
    title="Double",
    time_limit_seconds=1,
    memory_limit_mib=64,
    solve=Program("double.sh"),
    validators=[Program("valid.sh")],
    samples=["2\n"],
    families=[Family(Program("near.sh", "{size}", "{seed}"), 1, 900)],
    standard_set=[Recipe("near", 3), Recipe("near", 500)],
    subtasks=[Subtask("small", 40, lambda text: int(text) < 100), Subtask("all", 60)],
    coverage=Coverage(goals=["large"], reached=lambda text: ["large"] * (int(text) >= 100)),
)
