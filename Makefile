PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
C_SOURCES := $(shell find harness/mazejudge/running/launcher reference -name '*.[ch]')

.PHONY: demo test test-all lint bench clean

demo: $(VENV)/.ready
	$(BIN)/mazejudge demo

test: $(VENV)/.ready
	$(BIN)/pytest -n 2 --dist worksteal $(ARGS)

test-all: $(VENV)/.ready
	$(BIN)/pytest -n 2 --dist worksteal -m '' $(ARGS)

lint: $(VENV)/.ready
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict
	for file in examples/*/problem.py; do $(BIN)/mypy --strict $$file || exit; done
	$(BIN)/lint-imports

bench: $(VENV)/.ready
	$(BIN)/pip install --quiet --editable '.[bench]'
	for name in generation judging stressing batch cluster; do $(BIN)/python benchmarks/$$name.py || exit; done

clean:
	rm -rf $(VENV) build dist

$(VENV)/.ready: pyproject.toml setup.py $(C_SOURCES)
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	  { echo 'Install Python 3.11 or newer, or name one: make PYTHON=python3.12'; exit 1; }
	@command -v $(firstword $(CC)) >/dev/null || \
	  { echo 'Install a C compiler. Debian, Ubuntu: apt install gcc python3-dev'; exit 1; }
	@test -x $(BIN)/pip || $(PYTHON) -m venv $(VENV) || \
	  { echo 'Install venv. Debian, Ubuntu: apt install python3-venv'; exit 1; }
	$(BIN)/pip install --quiet --editable '.[dev]'
	@touch $@
