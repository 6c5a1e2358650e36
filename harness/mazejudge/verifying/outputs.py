"""The checks of a problem's answers and of its checker."""

from collections.abc import Iterable

from mazejudge.base.files import read_bytes
from mazejudge.base.hashing import file_sha256
from mazejudge.loading.loaded import LoadedProblem
from mazejudge.model.comparison import Comparison
from mazejudge.running.context import RunContext
from mazejudge.testsets.case import TestCase
from mazejudge.testsets.folder import DISPUTED
from mazejudge.verifying.damage import OF_OUTPUTS
from mazejudge.verifying.probing import (
    Probe,
    acceptances,
    crashes_of,
    faults_of,
    probed,
    run_probes,
    skipped,
    smallest,
)
from mazejudge.verifying.results import Check

_DAMAGED_CASES = 6


class Outputs:
    def __init__(self, loaded: LoadedProblem, context: RunContext) -> None:
        self._loaded = loaded
        self._context = context
        self._accepted: dict[str, str] = {}
        """By its case's name, the file of an output that is accepted."""
        rules = loaded.rules_for(loaded.tests[-1])
        self._talks = bool(rules.interactor or rules.passes > 1)
        self._compares = all(isinstance(each, Comparison) for each in rules.checkers)

    def answers(self) -> Check:
        if self._talks:
            why = "an interactive or multi-pass problem has none to check"
            return skipped("answers", why, self._loaded, "valid_output")
        if self._loaded.problem is None:
            return skipped("answers", "a plain folder has no reference to check them against")
        loaded = self._loaded
        outputs = {test.name: test.output_path or test.answer_path for test in loaded.tests}
        probes = self._run(
            self._probe(test.name, test, outputs[test.name])
            for test in loaded.tests
            if test.output_path or not self._compares
        )
        wrong = {each.label for each in probes if each.fault}
        self._accepted = {name: path for name, path in outputs.items() if name not in wrong}
        failures, warnings = faults_of(probes), []
        secret = {case.name for case in loaded.tests if not case.is_sample}
        if loaded.is_verbatim and secret and secret <= wrong:
            # The format lets a secret .ans be anything that the validator can use.
            warnings = ["no secret .ans passes as an output, so they are taken to be hints"]
            failures = faults_of(each for each in probes if each.label not in secret)
        valid = self._given("valid_output")
        if disputed := [test.name for test in loaded.tests if test.disputed_by]:
            failures += [note for note in loaded.notes if note.startswith(DISPUTED)]
            self._accepted = {k: v for k, v in self._accepted.items() if k not in disputed}
        summary = f"the checker accepts {len(self._accepted):,} of {len(loaded.tests):,}"
        return probed("answers", summary, probes + valid, failures + faults_of(valid), warnings)

    def strictness(self) -> Check:
        if self._talks:
            why = "only the wrong solutions can test it"
            return skipped("checker", why, self._loaded, "invalid_output")
        if self._loaded.problem is None:
            return skipped("checker", "a plain folder has none")
        loaded, probes = self._loaded, []
        for case in smallest(loaded.tests, _DAMAGED_CASES):
            right = read_bytes(self._accepted.get(case.name, case.answer_path))
            for damage in OF_OUTPUTS:
                if (spoilt := damage.apply(right)).split() != right.split():
                    probes.append(self._probe(damage.name, case, spoilt))
        probes, invalid = self._run(probes), self._given("invalid_output")
        failures, warnings = acceptances(OF_OUTPUTS, probes, invalid)
        probes += invalid
        rejected = sum(bool(each.fault) and not each.crashed for each in probes)
        summary = f"rejects {rejected} of {len(probes)} damaged outputs"
        return probed("checker", summary, probes, failures + crashes_of(probes), warnings)

    def _given(self, kind: str) -> list[Probe]:
        tests = self._loaded.probes.get(kind, ())
        return self._run(self._probe(test.name, test, str(test.output_path)) for test in tests)

    def _run(self, probes: Iterable[Probe]) -> list[Probe]:
        return run_probes(self._context, "Checking outputs", probes)

    def _probe(self, label: str, test: TestCase, output: bytes | str) -> Probe:
        rules, files = self._loaded.rules_for(test), (test.input_path, test.answer_path)
        content = output if isinstance(output, bytes) else file_sha256(output)
        key = (
            "check",
            rules.key,
            *test.hashes(),
            content,
            *map(self._context.pool.key, rules.programs),
        )
        return Probe(label, key, lambda: rules.check(*files, output, self._context.pool).fault)
