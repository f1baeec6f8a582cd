PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
READY := .venv/ready

.PHONY: demo test lint format messages migration benchmarks

demo: $(READY)
	$(BIN)/entrelinhas demo

# Compiled first, or each command that a test runs would do it where Python may not write bytecode.
test: lint
	$(BIN)/python -m compileall -q entrelinhas
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(MAKE) --jobs 2 types-linux types-win32
	$(BIN)/lint-imports

types-%: $(READY)
	$(BIN)/mypy --platform $* --cache-dir .mypy_cache/$*

format: $(READY)
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .

messages: $(READY)
	$(BIN)/python -m scripts.update_messages

migration: $(READY)
	$(BIN)/python -m scripts.write_migration

benchmarks: $(READY)
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[benchmarks]"

$(READY): pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@
