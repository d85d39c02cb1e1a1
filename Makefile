PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-fast lint bench

demo: .venv/.judge
	$(BIN)/judge grade

# Four at once even on two cores, as many tests wait on timeouts. tests/conftest.py sets the order.
test: .venv/.test
	$(BIN)/pytest -n 4 --dist loadfile --no-loadscope-reorder

# The tests that start no process.
test-fast: .venv/.test
	$(BIN)/pytest -n 2 --dist worksteal tests/unit

lint: .venv/.lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy --strict judge
	$(BIN)/lint-imports

# PARTS picks some of the benchmarks: make bench PARTS=peers
bench: .venv/.cluster .venv/peers/.installed
	$(BIN)/python -m bench $(PARTS)

.venv/peers/.installed: | $(BIN)/pip
	$(PYTHON) -m venv --without-pip $(@D)
	$(BIN)/pip --python $(@D)/bin/python install --quiet bapctools online-judge-tools setuptools
	@echo > $@

# The other judges whose tools check what `judge export` writes. Without them, those tests skip.
.venv/formats/.installed: | $(BIN)/pip
	$(PYTHON) -m venv --without-pip $(@D)
	$(BIN)/pip --python $(@D)/bin/python install --quiet problemtools online-judge-tools setuptools
	@echo > $@

# Debian's Python has no ensurepip unless python3-venv is installed, hence the second try.
$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "judge needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv || { $(PYTHON) -m venv --without-pip .venv && $(PYTHON) -m pip --python $(BIN)/python install --quiet pip; }

.venv/.judge: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@echo > $@

.venv/.test .venv/.lint .venv/.cluster: .venv/.%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[$*]'
	@echo > $@
