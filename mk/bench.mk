# Each figure of docs/performance.md beside its baseline. BENCH='html pdf' picks some.

.PHONY: bench

bench: $(BUILD)/gpuexam $(BUILD)/bench-product
	@NVCC='$(NVCC)' PYTHONPATH=examples $(PYTHON) bench/speed.py $< $(BENCH)

$(BUILD)/bench-product: $(call objects_of,bench/product.c) $(CORE)
	@echo "LINK $@"
	@$(LINK) -o $@ $^ $(LDLIBS)
