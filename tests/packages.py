"""Small Kattis packages for tests. Shell starts fastest, so most of their programs are in it."""

from support import tree

ADD = "read a b; echo $((a + b))"
VALIDATOR = """IFS= read -r line && ! read -r && [ -z "$REPLY" ] || exit 43
[[ $line =~ ^(0|[1-9][0-9]{0,3})\\ (0|[1-9][0-9]{0,3})$ ]] && exit 42
echo "expected two numbers" >&2; exit 43
"""
NEW = "problem_format_version: 2025-09\nname: Add\nuuid: 5ca6ba5b-36d5-4eff-8aa7-d967cbc43700\n"


def cases(folder, *pairs):
    """`1 2` becomes FOLDER/1.in and its answer."""
    files = {}
    for pair in pairs:
        first, second = map(int, pair.split())
        files |= {
            f"{folder}/{first}.in": f"{pair}\n",
            f"{folder}/{first}.ans": f"{first + second}\n",
        }
    return files


def adding(config="name: Add\n", data=None):
    """The files of a package in which two numbers are added."""
    if data is None:
        data = cases("data/sample", "5 5") | cases("data/secret", "1 2", "2 2", "10 3")
    return {
        "problem.yaml": config,
        "input_validators/format.sh": VALIDATOR,
        "submissions/accepted/add.sh": ADD,
        **data,
    }


def kattis(extra=None, config="name: Add\n", data=None, root="add"):
    return tree(root, adding(config, data) | (extra or {}))


def wrong_on(*firsts, then="echo 0"):
    return f"read a b; case $a in {'|'.join(map(str, firsts))}) {then};; *) echo $((a + b));; esac"
