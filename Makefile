PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test test-quick lint drill bench bench-pages bench-engine

run: .venv/.run
	@$(BIN)/tictactoe serve $(ARGS)

test-quick: .venv/.dev
	$(BIN)/pytest -n 2 $(addprefix --ignore tests/,browser hosted sockets commands released) $(ARGS)

test: .venv/.dev
	$(BIN)/pytest -n 2 --dist loadfile $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

drill: .venv/.dev
	DRILL_ROUNDS=5 $(BIN)/pytest -s tests/hosted/test_drill.py $(ARGS)

bench: .venv/.dev
	npm install --prefix benchmarks/peer --no-package-lock --no-audit --no-fund --loglevel=error
	$(BIN)/python -m benchmarks.moves $(ARGS)

bench-pages: .venv/.dev
	$(BIN)/python -m benchmarks.pages $(ARGS)

bench-engine: .venv/.dev
	$(BIN)/python -m benchmarks.ladder $(ARGS)
	$(BIN)/python -m benchmarks.perfection

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. This happens once."
	@$(BIN)/pip install --quiet --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev,hosted]'
	@touch $@ .venv/.run
