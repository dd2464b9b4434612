/* Reads of global and shared memory that nothing has written. An element counts as unset only when
 * none of its bytes is written, since a structure is copied together with its padding. */
#pragma once

#include "emulator/check/watch.h"

typedef struct UnsetChecker UnsetChecker;

UnsetChecker *unset_new(Watch *watch);
void unset_free(UnsetChecker *checker);
Observer unset_observer(UnsetChecker *checker);
