import shlex
from pathlib import Path

from support import cli, cli_json, tree, write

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


def test_the_draft_is_shown_with_the_finding_and_the_whole_replay_command():
    tree("s", {"1.in": "3\n", "1.ans": "3\n", "2.in": "9\n", "2.ans": "9\n"})
    first, second = (write(f"{name * 100}.sh", "cat") for name in "ab")
    references = ("--against", first, "--against", second)
    result = cli("stress", "s", write("a.sh", "tr 5 6"), *references, "--seed=1", "--html=p.html")
    assert result.returncode == 1
    for text in (result.out, Path("p.html").read_text()):
        assert "reader.integers(X=(1, 100))  # Samples: X 3 to 9" in text
        assert "Check the input against the statement" in text
        assert f"mazejudge stress s a.sh --against {first} --against {second} --seed=1" in text
    assert "<code>a.sh</code>" in Path("p.html").read_text()


def test_the_page_of_a_compile_error_claims_no_failure():
    write("gen.sh", "echo 1")
    write("brute.sh", "cat")
    write("a.sh", "if")
    cli(*OWN, "--html", "p.html")
    page = Path("p.html").read_text()
    assert "does not compile" in page
    assert "inputs tried" not in page
