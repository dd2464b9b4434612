/* Launches: what a card refuses, and running the rest. */
#pragma once

#include "emulator/card/state.h"

Handler serve_launch;
