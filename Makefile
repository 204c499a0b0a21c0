PYTHON ?= python3
BIN = .venv/bin

.PHONY: demo test benchmarks messages

demo: .venv/base
	@$(BIN)/backrow demo

test: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist worksteal

benchmarks: .venv/dev
	$(BIN)/python -m benchmarks $(ARGS)

messages: .venv/base
	$(BIN)/python -m lexicons.locales.extract

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/base: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install -q -e .
	@touch $@

.venv/dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install -q -c constraints.txt -e '.[train,dev]'
	@touch $@
