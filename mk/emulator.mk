# The emulator's inner loops run over a warp's 32 lanes, and are written for the compiler to
# vectorise. Unoptimised they are too slow even for tests. A card rounds a product and a sum
# separately unless the instruction is fma, so the compiler may not join them.

EMULATOR_HOT := warp ops check memory rules

$(foreach folder,$(EMULATOR_HOT),$(BUILD)/obj/emulator/$(folder)/%.o): \
    override CFLAGS += -O3 -ffp-contract=off -fno-math-errno

# For its demangler, which turns the names in PTX back into the user's.
LDLIBS += -l:libstdc++.so.6

# The compiler's list of dependencies leaves out what the assembler includes.
$(BUILD)/obj/emulator/card/runtime_files.o: emulator/card/wire.h $(wildcard emulator/runtime/*)
$(BUILD)/obj/emulator/build/compat.o: $(wildcard emulator/build/compat/*.h)
