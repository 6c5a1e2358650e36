"""The checks of a problem's answers and of its checker."""

from functools import partial

from mazejudge.comparison import Comparison
from mazejudge.files import read_bytes
from mazejudge.judging.engine import Engine
from mazejudge.judging.records import file_hash
from mazejudge.judging.rules import Rules
from mazejudge.judging.suite import Suite
from mazejudge.running.streams import Content
from mazejudge.verifying.damage import OF_OUTPUTS
from mazejudge.verifying.inputs import smallest
from mazejudge.verifying.probing import Probe, counts, run_probes
from mazejudge.verifying.results import Check

_DAMAGED_CASES = 6


class Outputs:
    def __init__(self, suite: Suite, engine: Engine) -> None:
        self._suite = suite
        self._engine = engine
        self._accepted: dict[str, str] = {}
        """By its case's name, the file of an output that is accepted."""
        rules = suite.rules_for(suite.cases[-1])
        self._talks = bool(rules.interactor or rules.passes > 1)
        self._compares = all(isinstance(each, Comparison) for each in rules.checkers)

    def answers(self) -> Check:
        if self._talks:
            return Check(
                name="answers",
                summary="an interactive or multi-pass problem has none to check",
                skipped=True,
            )
        suite, package = self._suite, self._suite.package
        shown = {test.name: test.output_path for test in package.tests} if package else {}
        outputs = {case.name: str(shown.get(case.name) or case.answer_path) for case in suite.cases}
        probes = self._run(
            [
                _probe(
                    case.name,
                    suite.rules_for(case),
                    case.input_path,
                    case.answer_path,
                    outputs[case.name],
                )
                for case in suite.cases
                if outputs[case.name] != case.answer_path or not self._compares
            ]
        )
        wrong = {
            each.label: each.fault or each.error for each in probes if each.fault or each.error
        }
        self._accepted = {name: path for name, path in outputs.items() if name not in wrong}
        failures, warnings = [f"{name}: {cause}" for name, cause in wrong.items()], []
        secret = {case.name for case in suite.cases if not case.is_sample}
        if package and package.format == "kattis" and secret and secret <= wrong.keys():
            # The format lets a secret .ans be anything that the validator can use.
            warnings = ["no secret .ans passes as an output, so they are taken to be hints"]
            failures = [f"{name}: {cause}" for name, cause in wrong.items() if name not in secret]
        valid = self._given("valid_output")
        failures += [
            f"{each.label}: {each.fault or each.error}"
            for each in valid
            if each.fault or each.error
        ]
        ran, reused = counts([*probes, *valid])
        summary = f"the checker accepts {len(self._accepted):,} of {len(suite.cases):,}"
        return Check(
            name="answers",
            summary=summary,
            failures=failures,
            warnings=warnings,
            ran=ran,
            reused=reused,
        )

    def strictness(self) -> Check:
        if self._talks:
            return Check(
                name="checker", summary="only the wrong solutions can test it", skipped=True
            )
        suite, probes = self._suite, []
        for case in smallest(suite.cases, _DAMAGED_CASES):
            right = read_bytes(self._accepted.get(case.name, case.answer_path))
            for damage in OF_OUTPUTS:
                if (spoilt := damage.apply(right)).split() != right.split():
                    probes.append(
                        _probe(
                            damage.name,
                            suite.rules_for(case),
                            case.input_path,
                            case.answer_path,
                            spoilt,
                        )
                    )
        probes, invalid = self._run(probes), self._given("invalid_output")
        failures = [
            f"it accepts {each.label}" for each in invalid if not (each.fault or each.error)
        ]
        errors = (each for each in (*probes, *invalid) if each.error)
        failures += {each.label: f"on {each.label}, {each.error}" for each in errors}.values()
        warnings: list[str] = []
        for damage in OF_OUTPUTS:
            tried = [each for each in probes if each.label == damage.name]
            if tried and not any(each.fault or each.error for each in tried):
                (failures if damage.is_gross else warnings).append(f"it accepts {damage.name}")
        ran, reused = counts([*probes, *invalid])
        rejected = sum(bool(each.fault) for each in (*probes, *invalid))
        summary = f"rejects {rejected} of {ran + reused} damaged outputs"
        return Check(
            name="checker",
            summary=summary,
            failures=failures,
            warnings=warnings,
            ran=ran,
            reused=reused,
        )

    def _given(self, kind: str) -> list[Probe]:
        tests = self._suite.package.probes.get(kind, ()) if self._suite.package else ()
        paths = [(str(t.input_path), str(t.answer_path), str(t.output_path)) for t in tests]
        return self._run(
            [_probe(t.name, t.rules, *files) for t, files in zip(tests, paths, strict=True)]
        )

    def _run(self, probes: list[Probe]) -> list[Probe]:
        return run_probes(self._engine, "Checking outputs", probes)


def _probe(label: str, rules: Rules, given: str, answer: str, output: bytes | str) -> Probe:
    contents = [
        each if isinstance(each, bytes) else file_hash(each) for each in (given, answer, output)
    ]
    return Probe(
        label, ("check", rules.key, *contents), partial(_fault, rules, given, answer, output)
    )


def _fault(rules: Rules, given: str, answer: str, output: Content) -> str | None:
    return rules.check(given, answer, output).fault
