/* The stand-in's sources, built into the program. mk/emulator.mk names them as prerequisites. */
#include "emulator/card/card.h"

/* clang-format off */
#define EACH_FILE(DO)                                \
    DO(wire, "emulator/card/wire.h")                 \
    DO(header, "emulator/runtime/runtime.h")         \
    DO(unit, CARD_RUNTIME_UNIT)                      \
    DO(allocation, "emulator/runtime/allocation.c")  \
    DO(connection, "emulator/runtime/connection.c")  \
    DO(copies, "emulator/runtime/copies.c")          \
    DO(device, "emulator/runtime/device.c")          \
    DO(errors, "emulator/runtime/errors.c")          \
    DO(kernels, "emulator/runtime/kernels.c")        \
    DO(registered, "emulator/runtime/registered.c")  \
    DO(streams, "emulator/runtime/streams.c")

#define EMBED(name, path)                            \
    __asm__(".pushsection .rodata\n"                 \
            "runtime_" #name ": .incbin \"" path "\"\n" \
            ".byte 0\n"                              \
            ".popsection");                          \
    extern const char runtime_##name[] __attribute__((visibility("hidden")));
/* clang-format on */

#define ENTRY(name, path) {path, runtime_##name},

EACH_FILE(EMBED)

const CardRuntimeFile *card_runtime_files(void)
{
    static const CardRuntimeFile files[] = {EACH_FILE(ENTRY){NULL, NULL}};
    return files;
}
