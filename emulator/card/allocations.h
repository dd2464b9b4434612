/* The host's allocations. */
#pragma once

#include "emulator/card/state.h"

Handler serve_allocate, serve_free, serve_pointer_kind, serve_memory_info, serve_reset;
