# gpuexam. The targets are listed in docs/development.md.

VERSION := 1.0.0
BUILD   ?= build
PYTHON  ?= /usr/bin/python3
CFLAGS  ?= -O2 -g

# Every core is used unless -j says otherwise, or a goal changes what the others read.
ifeq ($(MAKELEVEL)$(filter clean format uninstall,$(MAKECMDGOALS)),0)
MAKEFLAGS += -j$(shell nproc)
endif

FOLDERS   := base document formats exam kernels emulator solver generator grader publish course commands web cli
LIBRARIES := glib-2.0 pangoft2 pangofc cairo-ft fontconfig xlsxwriter libarchive expat \
             libxml-2.0 sqlite3 jansson libmicrohttpd gnutls libgsf-1 harfbuzz-subset libseccomp gmp zlib
# Opened at run time, so only its headers are needed.
LOADED    := libcurl

sources_in = $(sort $(wildcard $(foreach depth,* */* */*/*,$(addsuffix /$(depth).c,$1))))
objects_of = $(patsubst %.c,$(BUILD)/obj/%.o,$1)

# The stand-in for the CUDA runtime is compiled with users' programs, not with this one.
SOURCES := $(filter-out emulator/runtime/%,$(call sources_in,$(FOLDERS)))
ASSETS  := $(sort $(shell find templates -type f))
# Everything but the command line: what the program, the tests and the fuzzers share.
CORE     = $(call objects_of,$(filter-out cli/%,$(SOURCES))) $(BUILD)/obj/assets.o $(PROBE_OBJECTS)

WARNINGS := -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes -Wvla \
            -Wno-missing-field-initializers -Werror=implicit-function-declaration
LANGUAGE  = -std=gnu11 -D_GNU_SOURCE -DGPUEXAM_VERSION='"$(VERSION)"' -I. \
            $(or $(INCLUDES),$(error Some libraries are missing: run `make setup` or install $(LIBRARIES) $(LOADED)))
INCLUDES := $(patsubst -I%,-isystem %,$(shell pkg-config --exists $(LOADED) && \
                                            pkg-config --cflags $(LIBRARIES) 2>/dev/null))
LDLIBS   := $(shell pkg-config --libs $(LIBRARIES) 2>/dev/null) -lm -ldl -pthread
# Documents and readings are many small blocks, which glibc's malloc() is slow at.
# A sanitizer brings its own.
ifndef SANITIZE
ALLOCATOR := -Wl,--no-as-needed -lmimalloc -Wl,--as-needed
endif
COMPILE   = $(CC) $(LANGUAGE) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) $(SANITIZE)
LINK      = $(CC) $(CFLAGS) $(SANITIZE) $(LDFLAGS) -Wl,--as-needed

.DEFAULT_GOAL := all
.DELETE_ON_ERROR:
.PHONY: all clean always

# The kernels come first, since they complete CORE.
include mk/kernels.mk $(filter-out mk/kernels.mk,$(sort $(wildcard mk/*.mk)))

all: $(BUILD)/gpuexam

$(BUILD)/gpuexam: $(call objects_of,$(filter cli/%,$(SOURCES))) $(CORE)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(ALLOCATOR) $(LDLIBS)

# Rewritten only when these change, so that no program is part debugging build, part optimised.
FLAGS := $(subst ',,$(CC) $(CPPFLAGS) $(CFLAGS) $(SANITIZE))
$(BUILD)/flags: always
	@mkdir -p $(@D)
	@echo '$(FLAGS)' | cmp -s - $@ || echo '$(FLAGS)' >$@

# The warnings are kept, for `make lint` to refuse.
$(BUILD)/obj/%.o: %.c $(BUILD)/flags
	@mkdir -p $(@D)
	@echo "CC   $<"
	@$(COMPILE) -MMD -MP -c -o $@ $< 2>$@.warnings; status=$$?; cat $@.warnings >&2; exit $$status

# The folders are prerequisites so that a removed template is noticed.
$(BUILD)/obj/assets.o: scripts/embed-assets $(ASSETS) $(shell find templates -type d)
	@mkdir -p $(@D)
	@scripts/embed-assets $(ASSETS) | $(COMPILE) -x c -c -o $@ -

clean:
	rm -rf $(BUILD)

-include $(shell find $(BUILD)/obj -name '*.d' 2>/dev/null)
