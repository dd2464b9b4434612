# Each file is linted by a rule of its own, so that `make -j lint` works and repeats nothing.

.PHONY: lint format

LINTED   := $(SOURCES) $(call sources_in,tests)
HEADERS  := $(shell find $(wildcard $(FOLDERS)) tests -name '*.h')
FORMATTED = $(LINTED) $(HEADERS) $(wildcard kernels/*.cu kernels/*.cuh)
SCRIPTS   = $(shell grep -rlE '^.!.*(ba)?sh$$' .ci scripts packaging bench) packaging/gpuexam.bash
# Only Debian's own Node.js knows where Debian keeps modules.
ESLINT   := NODE_PATH=/usr/share/nodejs:/usr/lib/nodejs eslint

lint: $(LINTED:%=$(BUILD)/lint/%.tidy) $(SOURCES:%=$(BUILD)/lint/%.types)
	@clang-format --dry-run --Werror $(FORMATTED)
	scripts/check-includes
	scripts/check-sql
	shellcheck $(SCRIPTS)
	$(ESLINT) --format unix templates
	$(PYTHON) -m flake8 tests bench examples
	$(PYTHON) -m mypy --strict --ignore-missing-imports --cache-dir $(BUILD)/lint/mypy bench examples

$(BUILD)/lint/%.tidy: % $(BUILD)/lint/%.types .clang-tidy
	@echo "TIDY $<"
	@clang-tidy --quiet $< -- $(LANGUAGE) >$@.log 2>&1 || { cat $@.log; false; }
	@touch $@

# Warnings are errors in the source alone; for a test this only notes the headers it reads.
$(BUILD)/lint/%.types: %
	@mkdir -p $(@D)
	@$(COMPILE) $(if $(filter tests/%,$<),-E,-Werror -S) -MMD -MP -MF $@.d -MT $@ -o /dev/null $<
	@touch $@

.SECONDARY: $(LINTED:%=$(BUILD)/lint/%.types)

format:
	@clang-format -i $(FORMATTED)

-include $(shell find $(BUILD)/lint -name '*.d' 2>/dev/null)
