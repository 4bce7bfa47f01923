# Needs make, and uv or any Python 3 with pip. Everything else is installed into .venv/ and .tools/ when first needed.
PYTHON ?= python3
SUPPORTED := cpython$(shell sed -n 's/^requires-python = "\([^"]*\)".*/\1/p' pyproject.toml)
UV := $(or $(shell uv --version >/dev/null 2>&1 && command -v uv),.tools/uv/bin/uv)
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n 2 --dist worksteal
INSTALLED := .venv/.installed
# uv finds the environment's own Python first, unless that is unsupported or gone.
VENV_FITS = test "$$(VIRTUAL_ENV=.venv $(UV) python find "$(SUPPORTED)" 2>/dev/null)" -ef $(BIN)/python
# Where that is set, each of the tests' many processes would compile our source anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run venv install lint models solver test test-slow test-release schema lock osrm example

run: $(INSTALLED)  # make run ARGS="--port 9000"
	@exec $(BIN)/lotrinh serve $(ARGS)

install: $(INSTALLED)

venv: | $(UV)
	@$(VENV_FITS) || { rm -rf .venv && $(UV) venv --python "$(SUPPORTED)" .venv; }

lint: $(INSTALLED)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

models: $(INSTALLED)  # without a network, the tests that need them skip
	-$(BIN)/lotrinh models fetch

solver: $(INSTALLED)  # compiled, and the intent classifier trained, once here rather than by each of the tests' workers
	$(BIN)/python -c "import tests.conftest as tests; tests.pytest_configure(); from domain.planner import solver; solver.warm_up()"
	$(BIN)/python -c "import asyncio; from adapters.intent_weights import load_classifier; from lotrinh.settings import Settings; asyncio.run(load_classifier(Settings().cache_dir))"

test: $(INSTALLED)
	$(MAKE) --jobs=2 lint solver
	$(PYTEST) $(ARGS)

test-slow: $(INSTALLED)
	$(MAKE) --jobs=2 models solver
	$(PYTEST) -m "slow and not release" $(ARGS)

test-release: $(INSTALLED)
	$(MAKE) --jobs=3 models lint solver
	$(PYTEST) -m "" --timeout 1800 $(ARGS)

schema: $(INSTALLED)
	sdl="$$($(BIN)/lotrinh schema)" && printf '%s\n' "$$sdl" > schema/schema.graphql

lock: | $(UV)  # make lock ARGS=--upgrade
	$(UV) pip compile --quiet --universal --generate-hashes --python-version 3.11 --extra dev \
		--custom-compile-command "make lock" --output-file requirements.lock $(ARGS) pyproject.toml
	npm install --package-lock-only --ignore-scripts --no-audit --no-fund

example:  # the TypeScript client's packages, for its test
	cd examples/typescript && npm ci --ignore-scripts --no-audit --no-fund --loglevel=error

# A real router for the tests. It needs a newer Python than we do, so it has an environment of its own.
OSRM_PYTHON ?= 3.12
osrm: | $(UV)
	$(UV) venv --quiet --allow-existing --python "$(OSRM_PYTHON)" .tools/osrm
	$(UV) pip install --quiet --python .tools/osrm osrm-bindings==26.10.0

$(INSTALLED): pyproject.toml requirements.lock package-lock.json hatch_build.py $(shell $(VENV_FITS) || echo venv) | $(UV)
	$(UV) pip sync --python .venv --compile-bytecode --require-hashes requirements.lock
	$(UV) pip install --python .venv --no-deps --reinstall-package lotrinh --editable .
	@touch $@

.tools/uv/bin/uv:
	{ $(PYTHON) -m venv .tools/uv && .tools/uv/bin/pip install --quiet uv; } >/dev/null 2>&1 \
		|| $(PYTHON) -m pip install --quiet --upgrade --target .tools/uv uv \
		|| { echo "Cannot install uv. Install it (https://docs.astral.sh/uv/), or pip for $(PYTHON)." >&2; exit 1; }
