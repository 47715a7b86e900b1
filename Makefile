PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/pip install --quiet --disable-pip-version-check -c constraints.txt
DEMO := --offline --db .demo/store.sqlite

.PHONY: demo test

demo: .venv/installed
	@rm -rf .demo
	@$(BIN)/wikiglean index --offline --kb .demo/index.sqlite docs/sample/items.json
	@$(BIN)/wikiglean run $(DEMO) --kb .demo/index.sqlite \
		--saved-pages docs/sample/web docs/sample/pages/*.wiki
	@echo
	@$(BIN)/wikiglean show $(DEMO)
	@$(BIN)/wikiglean export $(DEMO) -o demo.qs
	@echo "The QuickStatements are in demo.qs. To review them in your browser, run:"
	@echo "  $(BIN)/wikiglean serve $(DEMO)"

test: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -n auto --dist loadfile

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e .
	@touch $@

.venv/installed-dev: pyproject.toml constraints.txt | $(BIN)/pip
	$(INSTALL) -e '.[dev]'
	@touch $@ .venv/installed
