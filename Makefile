PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/.installed

.PHONY: install demo test test-cluster lint compile images lock

install: $(INSTALLED)

$(INSTALLED): pyproject.toml constraints.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --constraint constraints.txt --editable ".[dev]"
	touch $@

demo: install
	$(BIN)/sidpath demo

test: lint
	$(BIN)/pytest

# With real servers on loopback. SCHEMAS holds Kubeflow's CRDs; see docs/cluster.md.
test-cluster: install
	tests/cluster/install $(VENV)/tools
	PATH="$(abspath $(VENV))/tools/bin:$$PATH" SIDPATH_SCHEMAS="$(SCHEMAS)" \
		$(BIN)/pytest -m "cluster $(if $(QUICK),and not slow)" -rs

images:
	images/build

# The pins of every run-time dependency, from the environment
lock: install
	$(BIN)/python images/lock.py > constraints.txt

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

# The components, pipelines, reference pages and overlays' resources, from the stages' declarations
compile: install
	$(BIN)/python -m sidpath.kubeflow.compile
	for overlay in manifests/overlays/*; do \
		$(BIN)/sidpath compile $$overlay/sidpath.yaml --resources --out $$overlay; \
	done
