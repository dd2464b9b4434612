/* From what PTX says back to what the user wrote. */
#pragma once

#include "emulator/check/findings.h"
#include "emulator/ptx/module.h"

/* The user's line for an instruction: code inlined from the toolkit's headers, such as atomicAdd,
 * is charged to the line that calls it. The file's name belongs to the module. */
FaultPlace source_place(const PtxModule *module, const PtxInstruction *instruction);

/* "_Z4tileILi1EEvPf" is "tile<1>". */
char *source_kernel_name(const char *symbol);

/* "_ZZ3sumPfE4part" is "part". */
char *source_variable_name(const char *symbol);
