/* Races in shared and global memory within one launch: between lanes, warps and blocks. */
#pragma once

#include "emulator/check/watch.h"

typedef struct RaceChecker RaceChecker;

RaceChecker *races_new(Watch *watch);
void races_free(RaceChecker *checker);
Observer races_observer(RaceChecker *checker);
