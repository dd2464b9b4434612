# The probes' kernels, and the tests that need a GPU. `make NVCC=` builds without the kernels.

.PHONY: test-gpu

ifeq ($(origin NVCC),undefined)
NVCC := $(firstword $(shell command -v nvcc) $(wildcard /usr/local/cuda/bin/nvcc .cuda/bin/nvcc))
endif

# The demo and the tests compile programs too, and look for nvcc on the path.
export PATH := $(PATH)$(addprefix :,$(abspath $(wildcard .cuda/bin)))

# nvcc stamps its PTX with its own version, which an older driver refuses. The probes ask for the
# first that knows their architecture, and an older card gets them with its own (kernels/ptx.c).
# Before 5.0 the banks were different.
PTX_VERSION             := 6.3
PTX_ARCHITECTURE        := 75
PTX_OLDEST_ARCHITECTURE := 50
PTX_STAMP     := $(NVCC) $(PTX_VERSION) $(PTX_ARCHITECTURE) $(PTX_OLDEST_ARCHITECTURE)
PTX_FILES     := $(if $(NVCC),$(patsubst kernels/%.cu,$(BUILD)/ptx/%.ptx,$(wildcard kernels/*.cu)))
PROBE_OBJECTS := $(BUILD)/obj/ptx.o

# A long build hides this line, so the goals that a newcomer runs end with it too.
SAY_IF_NO_PROBES = $(if $(PTX_FILES),,echo "No nvcc: the GPU probes were left out, and keys will be analytic only.")

# Rewritten only when the compiler or what is asked of it changes.
$(BUILD)/ptx/compiler: always
	@mkdir -p $(@D)
	@$(SAY_IF_NO_PROBES)
	@echo '$(PTX_STAMP)' | cmp -s - $@ || echo '$(PTX_STAMP)' >$@

# ptxas refuses an instruction that is newer than the version or the target in the heading.
$(BUILD)/ptx/%.ptx: kernels/%.cu $(wildcard kernels/*.cuh) kernels/wire.h kernels/probe.h \
                    $(BUILD)/ptx/compiler
	@echo "NVCC $<"
	@$(NVCC) -ptx -arch=compute_$(PTX_ARCHITECTURE) -I. $(NVCCFLAGS) -o $@ $<
	@sed -i 's/^\.version .*/.version $(PTX_VERSION)/' $@
	@sed 's/^\.target .*/.target sm_$(PTX_OLDEST_ARCHITECTURE)/' $@ >$(@D)/$*.oldest.ptx
	@for ptx in $@ $(@D)/$*.oldest.ptx; do \
	    $(NVCC) -cubin -arch=sm_$(PTX_ARCHITECTURE) -o $(@D)/$*.cubin $$ptx || exit; done

$(PROBE_OBJECTS): scripts/embed-ptx kernels/ptx.h $(PTX_FILES) $(BUILD)/ptx/compiler
	@mkdir -p $(@D)
	@scripts/embed-ptx $(PTX_ARCHITECTURE) $(PTX_OLDEST_ARCHITECTURE) $(sort $(PTX_FILES)) | \
	    $(COMPILE) -x c -c -o $@ -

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
