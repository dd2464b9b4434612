/* Accesses outside every live allocation or shared array: says which array each has missed. */
#pragma once

#include "emulator/check/watch.h"

Observer bounds_observer(Watch *watch);
