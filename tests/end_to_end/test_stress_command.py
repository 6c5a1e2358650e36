import shlex

from support import cli, cli_json, write

OWN = ("stress", "a.sh", "--gen", "gen.sh", "--against", "brute.sh")


def test_the_replay_command_needs_no_clock():
    write("gen.sh", "echo $(($1 % 1000))")
    write("brute.sh", "cat")
    write("a.sh", "sed s/77/0/")
    code, first = cli_json(*OWN, "--seed=50", "--seconds", 600)
    command = shlex.split(first["replay"])[1:]
    assert (code, command) == (1, [*OWN, "--seed=50", "--json", "--cases", "28"])
    assert "pass --validator" in first["notes"][0]
    again = cli_json(*command, "-j1")[1]
    assert (again["failure"], again["cases_run"]) == (first["failure"], 28)


def test_a_report_that_cannot_be_written_costs_no_finding():
    write("gen.sh", "echo 1")
    write("brute.sh", "cat")
    write("a.sh", "echo 0")
    result = cli(*OWN, "--html", "found", "--save", "found", "--shrink-seconds", 0)
    assert result.returncode == 2
    assert "WA token 1" in result.out
    assert "error: cannot write found" in result.err
