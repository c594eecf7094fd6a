PYTHON ?= python3
BIN := .venv/bin
# A file's tests stay together, since they share a server and a browser. They often wait, so three suit two cores.
PYTEST := $(BIN)/pytest -n 3 --dist loadfile --no-loadscope-reorder
PLATFORMS := x86_64-manylinux_2_28 aarch64-manylinux_2_28 x86_64-apple-darwin aarch64-apple-darwin x86_64-pc-windows-msvc

.PHONY: run test test-quick test-all test-services test-postgres test-image lint messages puzzles check-puzzles wheels drill bench bench-pages bench-ratings bench-memory bench-engine bench-arena

run: .venv/.run
	@$(BIN)/tictactoe serve $(ARGS)

test-quick: .venv/.dev
	$(PYTEST) -m "not spawns" $(ARGS)

test: .venv/.dev
	$(PYTEST) -m "not needs" $(ARGS)

test-all: test test-services test-postgres

test-services: .venv/.dev
	$(PYTEST) -m needs $(ARGS)

test-postgres: .venv/.dev
	$(BIN)/python -m harness.with_postgres $(PYTEST) -m "database and not spawns" $(ARGS)

# It needs root, Buildah and debootstrap. BASE names a base image, in place of one made from Debian's packages.
test-image: .venv/.dev
	$(BIN)/pytest tests/hosted/image_trial.py $(ARGS)

lint: .venv/.dev node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	node_modules/.bin/eslint --max-warnings 0
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemigrations --check --dry-run

# Brings each language's .po file up to date with the code, and compiles it. Only this needs gettext.
messages: .venv/.dev
	DJANGO_SETTINGS_MODULE=tests.settings $(BIN)/python manage.py makemessages --all
	for po in tictactoe_site/locale/*/LC_MESSAGES/django.po; do msgfmt --output-file=$${po%.po}.mo $$po || exit; done

# Adds to games/puzzles/bank.jsonl until it has its quotas.
puzzles: .venv/.dev
	$(BIN)/python -m games.puzzles.mining $(ARGS)

check-puzzles: .venv/.dev
	$(BIN)/python -m tests.puzzles.checking

# Whether an install needs no compiler, anywhere. It asks the package index, so it is not among the tests.
wheels: .venv/.dev
	@for platform in $(PLATFORMS); do \
	  for options in "--python-version 3.11 --constraint constraints.txt" "--python-version 3.13"; do \
	    echo "$$platform $$options"; \
	    $(BIN)/uv pip compile --quiet pyproject.toml --extra hosted --only-binary :all: \
	      --python-platform $$platform $$options >/dev/null || exit; \
	  done; \
	done

drill: .venv/.dev
	DRILL_ROUNDS=5 $(BIN)/pytest -s tests/hosted/test_drill.py tests/hosted/tournament_drill.py $(ARGS)

bench: .venv/.dev
	npm install --prefix benchmarks/peer --no-package-lock --no-audit --no-fund --loglevel=error
	$(BIN)/python -m benchmarks.moves $(ARGS)

bench-pages: .venv/.dev
	$(BIN)/python -m benchmarks.pages $(ARGS)

bench-ratings: .venv/.dev
	$(BIN)/python -m benchmarks.ratings $(ARGS)

bench-memory: .venv/.dev
	$(BIN)/python -m benchmarks.memory $(ARGS)

bench-engine: .venv/.dev
	$(BIN)/python -m benchmarks.engine $(ARGS)

bench-arena: .venv/.dev
	$(BIN)/python -m benchmarks.arena $(ARGS)

node_modules/.installed: package.json
	npm install --no-package-lock --no-audit --no-fund --loglevel=error
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or newer is needed: try make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml constraints.txt | $(BIN)/pip
	@echo "Installing into .venv. This happens once."
	@$(BIN)/pip install --quiet --prefer-binary --constraint constraints.txt --editable .
	@touch $@

.venv/.dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --prefer-binary --constraint constraints.txt --editable '.[dev,hosted]'
	@touch $@ .venv/.run
