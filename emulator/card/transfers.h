/* Copies and memsets. */
#pragma once

#include "emulator/card/state.h"

Handler serve_copy, serve_fill;

/* After a copy has been accepted and answered, moves its bytes, over the socket if need be. */
void transfers_move_bytes(Card *card, const WireCopy *copy);
