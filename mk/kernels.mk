# The probes' kernels, and the tests that need a GPU. `make NVCC=` builds without the kernels.

.PHONY: test-gpu always

ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc .cuda/bin/nvcc))
endif

# PTX for the oldest architecture runs on every later one. Before 5.0 the banks were different.
PTX_ARCHITECTURE := $(if $(NVCC),$(shell $(NVCC) --list-gpu-arch | \
                        sed -n 's/^compute_\([0-9]*\)$$/\1/p' | sort -n | grep -vx '3.' | head -n 1))
PTX_FILES     := $(if $(PTX_ARCHITECTURE),$(patsubst kernels/%.cu,$(BUILD)/ptx/%.ptx,$(wildcard kernels/*.cu)))
PROBE_OBJECTS := $(BUILD)/obj/ptx.o

# A long build hides this line, so the goals that a newcomer runs end with it too.
SAY_IF_NO_PROBES = $(if $(PTX_FILES),,echo "No nvcc: the GPU probes were left out, and keys will be analytic only.")

# Rewritten only when the compiler comes, goes or changes.
$(BUILD)/ptx/compiler: always
	@mkdir -p $(@D)
	@$(SAY_IF_NO_PROBES)
	@echo '$(NVCC) $(PTX_ARCHITECTURE)' | cmp -s - $@ || echo '$(NVCC) $(PTX_ARCHITECTURE)' >$@

$(BUILD)/ptx/%.ptx: kernels/%.cu $(wildcard kernels/*.cuh) kernels/wire.h kernels/probe.h \
                    $(BUILD)/ptx/compiler
	@echo "NVCC $<"
	@$(NVCC) -ptx -arch=compute_$(PTX_ARCHITECTURE) -Wno-deprecated-gpu-targets -I. $(NVCCFLAGS) -o $@ $<

$(PROBE_OBJECTS): scripts/embed-ptx kernels/ptx.h $(PTX_FILES) $(BUILD)/ptx/compiler
	@mkdir -p $(@D)
	@scripts/embed-ptx $(or $(PTX_ARCHITECTURE),0) $(sort $(PTX_FILES)) | $(COMPILE) -x c -c -o $@ -

GPU_TESTS := $(call objects_of,$(sort $(wildcard tests/gpu/*.c)) $(call sources_in,tests/support))

$(BUILD)/gpu-tests: $(GPU_TESTS) $(CORE)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(LDLIBS) $(CHECK_LIBS)

# Writes the raw readings in tests/kernels/recorded/.
$(BUILD)/gpu-record: $(call objects_of,tests/gpu/record/main.c) $(CORE)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(LDLIBS)

test-gpu: $(BUILD)/gpu-tests
	$< $(SUITE)
