/* Barriers that not all of a block's threads reach. */
#pragma once

#include "emulator/check/watch.h"

Observer barriers_observer(Watch *watch);
