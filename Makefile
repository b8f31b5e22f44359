PYTHON ?= python3
BIN := .venv/bin
BUILD_INPUTS := pyproject.toml CMakeLists.txt $(wildcard src/native/*)
TESTS ?= not slow
# Many containers set this, and then each of the tests' processes compiles the package anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test lint format translations sanitize bench wheels clean

demo: .venv/.runs
	@cat examples/office.txt
	$(BIN)/fire-escape solve --route examples/office.txt

test: .venv/.tests
	$(BIN)/pytest -n auto --maxprocesses 4 --dist worksteal -m "$(TESTS)"

lint: .venv/.lints
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy --platform win32
	$(BIN)/lint-imports --no-cache
	$(BIN)/clang-format --dry-run --Werror src/native/* benchmarks/*.cpp

format: .venv/.lints
	$(BIN)/ruff check --fix-only .
	$(BIN)/ruff format .
	$(BIN)/clang-format -i src/native/* benchmarks/*.cpp

translations: .venv/.tests
	$(BIN)/python tools/translations.py

sanitize:
	PYTHON=$(PYTHON) bash .ci/sanitize

# An ordinary install of its own, since an editable one starts more slowly than what users get.
bench:
	$(PYTHON) -m venv build/bench
	build/bench/bin/pip install --quiet ".[bench]"
	build/bench/bin/python -m benchmarks $(ONLY)

wheels:
	$(PYTHON) -m venv build/wheels
	build/wheels/bin/pip install --quiet auditwheel build nanobind patchelf wheel
	PATH="$(CURDIR)/build/wheels/bin:$$PATH" python tools/wheels.py $(ONLY:%=--only %)

clean:
	rm -rf .venv build dist

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/.runs: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@touch $@

.venv/.tests: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[test]"
	@touch $@ .venv/.runs

.venv/.lints: $(BUILD_INPUTS) | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[test,lint]"
	@touch $@ .venv/.tests .venv/.runs
