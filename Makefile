PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-thorough typescript lint bench

demo: .venv/installed
	$(BIN)/minds-conformance run --mock --out reports/out

test: .venv/installed-dev
	$(BIN)/pytest -n auto --dist worksteal

# The compiler and the generator for the test of a TypeScript client, which is skipped without them. Needs npm.
typescript: .tools/typescript/installed

.tools/typescript/installed: mock_server/tests/clients/typescript/package.json
	mkdir -p .tools/typescript
	cp $< .tools/typescript
	npm install --silent --no-audit --no-fund --no-package-lock --prefix .tools/typescript
	touch $@

# Twenty seeds for each unreliable target, and every mutant behind a failing gateway.
test-thorough: .venv/installed-dev
	MINDS_THOROUGH=1 $(BIN)/pytest -n auto --dist worksteal conformance/tests

lint: .venv/installed-dev
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# ONLY picks sections, as in `make bench ONLY="cold warm"`. Needs Linux with two cores, Java, npm and wrk.
bench: .venv/installed .tools/peers/installed
	@command -v wrk >/dev/null || apt-get install -y wrk
	PYTHONPATH=conformance/tests $(BIN)/python -m benchmarks $(ONLY)

.tools/peers/installed:
	mkdir -p .tools/peers
	npm install --silent --no-audit --no-fund --prefix .tools/peers @stoplight/prism-cli@5.14.2 wiremock@3.13.2
	touch $@

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[fuzz]'
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/pip install --quiet --constraint constraints.txt --editable '.[dev]'
	touch $@ .venv/installed
