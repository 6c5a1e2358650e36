"""What a page costs to write and to open. It needs the dev extra, and chromium."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, sync_playwright

import mazejudge
from mazejudge import Case, CaseResult, Judgement, SubmissionResult, Verdict

UNTIL_DRAWN = """async () => {
  do await new Promise(requestAnimationFrame); while (document.querySelector("[aria-busy]"));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() / 1000;
}"""


def contest(size: int, passed: int, failed: list[Case]) -> Judgement:
    """Each submission passes `passed` tests, in random time and memory, and fails the rest."""
    rng = Random(0)
    failures = [
        CaseResult(name=case.name, verdict=Verdict.WA, input_path=str(case.input_path))
        for case in failed
    ]

    def passing(n: int) -> CaseResult:
        used = {"cpu_seconds": rng.random(), "memory_mib": 256 * rng.random()}
        return CaseResult(name=str(n), verdict=Verdict.AC, input_bytes=(n + 1) ** 3, **used)

    results = tuple(
        SubmissionResult(
            path=f"student{index}.py",
            language="python",
            verdict=Verdict.WA,
            time_limit_seconds=1,
            memory_limit_mib=256,
            cases=(*map(passing, range(passed)), *failures),
        )
        for index in range(size)
    )
    count = passed + len(failed)
    return Judgement(
        problem="fire", submissions=results, case_count=count, sandbox=True, time_scale=1
    )


def measure(browser: Browser, label: str, judgement: Judgement, path: Path) -> None:
    started = time.perf_counter()
    mazejudge.write_reports(judgement, "fire", html=path)
    written, opened = time.perf_counter() - started, []
    for _ in range(5):
        page = browser.new_page(viewport={"width": 1360, "height": 900})
        page.goto(path.as_uri())
        opened.append(page.evaluate(UNTIL_DRAWN))
        page.close()
    size = path.stat().st_size / 1e6
    print(f"| {label} | {size:.2f} MB | {written:.1f} s | {statistics.median(opened):.1f} s |")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        cases = mazejudge.generate("fire", Path(folder, "tests"))
        last_of = {case.family: case for case in cases}
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for label, judgement in (
            ("500 submissions on 100 tests", contest(500, 99, cases[:1])),
            ("A failure on a 1000x1000 `braided` maze", contest(1, 0, [last_of["braided"]])),
            ("A failure on a 1000x1000 `snake`", contest(1, 0, [last_of["snake"]])),
            ("A failure on every test of `fire`", contest(1, 0, cases)),
        ):
            measure(browser, label, judgement, Path(folder, "page.html"))


if __name__ == "__main__":
    main()
