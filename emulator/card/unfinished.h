/* The memory that a real card might still be working on, and the faults of using it too soon. */
#pragma once

#include "emulator/card/state.h"

/* Bytes within one allocation, all of which a piece of work reads or writes. */
typedef struct {
    guint64 address, size;
    bool is_write;
} Span;

GArray *unfinished_new(void);

/* Notes what the request's work uses. It is a fault if it reads what another stream has yet to
 * write. `kernel` is NULL for a copy, and otherwise lasts as long as the card. */
void unfinished_add(Card *card, const Exchange *exchange, Ticket ticket, const char *kernel,
                    const Span *spans, guint count);

/* To be called once the host has waited on the timeline. Returns a kernel's crash, if any. */
WireError unfinished_settle(Card *card, Exchange *exchange);

/* Before the allocation is released. */
void unfinished_forget(Card *card, const Allocation *allocation);

/* Appends a WireGuard for each run of pages; a later one overrides an earlier. */
void unfinished_list_guards(const Card *card, GArray *guards);

Handler serve_touched;
