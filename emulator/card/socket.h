/* The card's end of the socket. When it fails, or the program breaks the protocol, the card stops.
 */
#pragma once

#include "emulator/card/state.h"

bool socket_receive(Card *card, void *bytes, gsize size);
bool socket_send(Card *card, const void *bytes, gsize size);

/* Reads a request into a zeroed exchange. */
bool socket_receive_request(Card *card, Exchange *exchange);
bool socket_send_reply(Card *card, Exchange *exchange);
