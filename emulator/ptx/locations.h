/* .loc and .file: where in the source each instruction comes from. */
#pragma once

#include "emulator/ptx/parser.h"

typedef struct PtxLocations PtxLocations;

PtxLocations *ptx_locations_new(void);

/* Each reads what follows its directive. The first makes the place that of the code to come. */
void ptx_read_loc(PtxParser *p, PtxLocations *locations);
void ptx_read_file(PtxParser *p, PtxLocations *locations);

/* Hands them to the module and frees the rest. */
void ptx_locations_finish(PtxParser *p, PtxLocations *locations, PtxModule *module);
