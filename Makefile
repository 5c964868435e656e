# `make demo` and `make test` each build their own virtual environment, and need only Python 3.11 or later.
PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test lint wheel-test floor-test

demo: .venv-demo/installed
	@.venv-demo/bin/python examples/demo.py

test: lint wheel-test floor-test
	$(BIN)/pytest

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/lint-imports
	$(BIN)/mypy

# The wheel must verify a solution away from the checkout, with no PyTorch installed.
wheel-test: .venv/installed
	rm -rf build && $(BIN)/pip wheel --quiet --no-deps --wheel-dir build .
	$(PYTHON) -m venv build/venv && build/venv/bin/pip install --quiet build/*.whl
	cd build && venv/bin/python -I ../tests/support/installed.py

# The same, at the lowest declared versions. Some have no wheels after Python 3.11, so only that tries them.
floor-test: wheel-test
	$(PYTHON) tests/support/lowest_versions.py > build/lowest.txt
	build/venv/bin/pip install --quiet --requirement build/lowest.txt
	cd build && venv/bin/python -I ../tests/support/installed.py

.venv-demo/installed: pyproject.toml
	$(PYTHON) -m venv .venv-demo
	.venv-demo/bin/pip install --quiet --editable .
	touch $@

.venv/installed: pyproject.toml constraints.txt
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[all,dev]"
	touch $@
