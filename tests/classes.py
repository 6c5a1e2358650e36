"""Small classes to grade."""

import io
import zipfile

from mazejudge import grade
from packages import ADD
from support import the_sum, tree, zipped

RIGHT, WRONG = ADD, "echo 3"
"""On the two tests of `graded`, they score 100 and 50."""


def graded(files, /, packed=False, **options):
    submissions = zipped("class.zip", files) if packed else tree("class", files)
    return grade(the_sum(count=2), submissions, **options)


def rows(grading, *fields):
    """Sorted by name, and not by rank."""
    people = sorted(grading.contestants, key=lambda each: (each.name, each.id or ""))
    return [tuple(getattr(each, field) for field in fields) for each in people]


def results(grading):
    return {each.name: next(iter(each.results.values())) for each in grading.contestants}


def zip_of(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
