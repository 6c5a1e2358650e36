"""Judges everybody's attempts at one problem, and gives each person the one that counts."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from mazejudge.base.files import some
from mazejudge.grading.attempts import Attempt, Handin, unlikeliness
from mazejudge.grading.builds import Build
from mazejudge.grading.person import Person, label_of
from mazejudge.grading.results import ProblemResult
from mazejudge.judging.engine import Engine
from mazejudge.judging.job import Job, never
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.loading.plain_folder import FULL_SCORE
from mazejudge.model.bundle import Bundle
from mazejudge.model.program import program_from
from mazejudge.model.results import SubmissionResult
from mazejudge.model.solution import Solution
from mazejudge.model.verdict import Verdict
from mazejudge.running.limits import LimitOptions

ATTEMPT_RULES = ("best", "first", "last")
_MAY_LACK_A_FILE = (Verdict.WA, Verdict.RE, Verdict.CE)
_LINKER_MISSES = ("undefined reference", "Undefined symbols")


@dataclass(frozen=True)
class _Judged:
    build: Build
    job: Job
    """It may be that of an equal program of somebody else's."""
    result: SubmissionResult


@dataclass
class Marker:
    engine: Engine
    loaded: LoadedProblem
    options: LimitOptions
    rule: str
    language: str | None
    counted: list[SubmissionResult] = field(default_factory=list)
    """The attempts that count."""
    jobs: list[Job] = field(default_factory=list)
    """The job of each."""
    _by_program: dict[str, Job] = field(default_factory=dict)
    _sums_points: bool = False
    """A checker gives each test points of its own, so there is no full score to take a share of."""

    @property
    def max_score(self) -> float | None:
        if self.loaded.scoring:
            return self.loaded.scoring.max_score
        return None if self._sums_points else FULL_SCORE

    @property
    def blank(self) -> ProblemResult:
        return ProblemResult(verdict=None, tests=len(self.loaded.tests), max_score=self.max_score)

    def mark(self, handins: Mapping[Person, Handin]) -> dict[Person, ProblemResult]:
        wanted = {person: self._wanted(handin.attempts) for person, handin in handins.items()}
        judged = self._judge([attempt for attempts in wanted.values() for attempt in attempts])
        cases = (case for each in judged.values() for case in each.result.cases)
        self._sums_points = any(case.score is not None for case in cases)
        return {
            person: self._result(person, handins[person], [judged[a[0]] for a in attempts])
            for person, attempts in wanted.items()
        }

    def _wanted(self, attempts: list[Attempt]) -> list[Attempt]:
        return {"best": attempts, "first": attempts[:1], "last": attempts[-1:]}[self.rule]

    def _judge(self, attempts: Sequence[Attempt]) -> dict[Build, _Judged]:
        """By each attempt's first build. The next one is tried if that does not compile."""
        judged: dict[Build, _Judged] = {}
        turn = 0
        while attempts:
            known = len(self._by_program)
            jobs = [self._job(attempt[turn]) for attempt in attempts]
            self.engine.run(list(self._by_program.values())[known:])
            for attempt, job in zip(attempts, jobs, strict=True):
                new = _Judged(attempt[turn], job, _as_own(job, attempt[turn]))
                old = judged.get(attempt[0])
                if old is None or new.result.verdict is not Verdict.CE or _lacks_a_file(old):
                    judged[attempt[0]] = new
            turn += 1
            attempts = [
                each
                for each in attempts
                if len(each) > turn and judged[each[0]].result.verdict is Verdict.CE
            ]
        return judged

    def _job(self, build: Build) -> Job:
        """Copies of one program share a job, so that the clock cannot treat them differently."""
        assert build.main.language
        language = self.language or build.main.language.name
        read = partial(self._bundle, build, language)
        if (key := read().key) not in self._by_program:
            program = program_from(build.main.path, read)
            solution = Solution(build.main.handed.entry.shown, program, language=language)
            self._by_program[key] = self.engine.job(solution, self.loaded, self.options, never)
        return self._by_program[key]

    def _bundle(self, build: Build, language: str) -> Bundle:
        return self.engine.context.as_solution(build.bundle(language), build.main.path)

    def _result(self, person: Person, handin: Handin, tried: list[_Judged]) -> ProblemResult:
        empty = self.blank
        if handin.is_our_fault:
            return replace(empty, verdict=Verdict.JE, score=None, message="; ".join(handin.remarks))
        if not tried:
            remark = "; ".join(handin.remarks)
            return replace(empty, message=remark, remark=remark)
        chosen = max(tried, key=self._merit)
        result, score = chosen.result, self._score(chosen.result)
        result = replace(result, contestant=label_of(person.name, person.id), score=score)
        self.counted.append(result)
        self.jobs.append(chosen.job)
        excuses = handin.excuses(chosen.build) if result.verdict in _MAY_LACK_A_FILE else []
        remark = "; ".join([*self._choice(chosen, handin, tried), *excuses, *handin.remarks])
        cause = result.message if result.verdict in (Verdict.CE, Verdict.JE) else ""
        if result.verdict is Verdict.RE:
            cause = _judge_error(result) or result.message.partition("\n")[0]
        return replace(
            empty,
            verdict=result.verdict if score is not None else Verdict.JE,
            passed=_passed(result),
            score=score,
            files=tuple(source.handed.shown for source in chosen.build.sources),
            message="; ".join(filter(None, (remark, cause or _judge_error(result)))),
            remark=remark,
            submission=result,
        )

    def _choice(self, chosen: _Judged, handin: Handin, tried: list[_Judged]) -> list[str]:
        verdicts = {each.build.main: f" ({each.result.verdict})" for each in tried}
        mains = [attempt[0].main for attempt in handin.attempts]
        others = [m.handed.shown + verdicts.get(m, "") for m in mains if m is not chosen.build.main]
        said = f"the {self.rule} of {len(mains)} attempts counts, not {', '.join(some(others))}"
        return [said] if others else []

    def _merit(self, judged: _Judged) -> tuple[object, ...]:
        """An attempt that we failed to judge may be the best, unless another has full marks."""
        result, score = judged.result, self._score(judged.result)
        is_accepted = result.verdict is Verdict.AC
        return (
            is_accepted and self.max_score is not None and (score or 0) >= self.max_score,
            score is None,
            (is_accepted, -(score or 0)) if self.loaded.lower_is_better else (score or 0,),
            is_accepted,
            _passed(result),
            result.verdict is not Verdict.CE,
            [-each for each in unlikeliness(judged.build.main)],
        )

    def _score(self, result: SubmissionResult) -> float | None:
        if result.verdict is Verdict.JE or _judge_error(result):
            return None
        if self.loaded.scoring or self._sums_points:
            return tidy(result.score or 0)
        shares = (
            case.verdict is Verdict.AC if case.share is None else case.share
            for case in result.cases
        )
        return tidy(FULL_SCORE * sum(shares) / len(self.loaded.tests))


def tidy(score: float) -> float:
    """A whole number stays one in JSON, and sums that are equal on paper compare as equal."""
    rounded = round(score, 9)
    return round(rounded) if abs(rounded - round(rounded)) < 1e-7 else rounded


def _as_own(job: Job, build: Build) -> SubmissionResult:
    """With this build's names, in the place of those of the copy that was run."""
    result, theirs, own = job.result(), job.solution.path.name, build.main.path.name
    result = replace(result, path=build.main.handed.entry.shown)
    if theirs == own:
        return result
    cases = (
        replace(c, message=c.message.replace(theirs, own), stderr=c.stderr.replace(theirs, own))
        for c in result.cases
    )
    return replace(result, message=result.message.replace(theirs, own), cases=tuple(cases))


def _lacks_a_file(judged: _Judged) -> bool:
    return any(words in judged.result.message for words in _LINKER_MISSES)


def _passed(result: SubmissionResult) -> int:
    return sum(case.verdict is Verdict.AC for case in result.cases)


def _judge_error(result: SubmissionResult) -> str:
    errors = (case for case in result.cases if case.verdict is Verdict.JE)
    return next((f"on {case.name}: {case.message}" for case in errors), "")
