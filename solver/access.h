/* One warp's load from an array: where each thread reads, given as a table or by an index. */
#pragma once

#include "emulator/rules/request.h"
#include "solver/device.h"
#include "solver/kind.h"

typedef struct {
    gint64 bytes;    /* of an element */
    Numbers offsets; /* in bytes from the array's start */
    char *index;     /* an expression in `tid` that gives the offsets; or NULL */
} Access;

enum { ACCESS_MAX_OFFSET = G_MAXINT32 };

/* The fields of an Access that is the member `access` of `Type`. */
/* clang-format off */
#define ACCESS_FIELDS(Type)                                                                        \
    {"bytes", FIELD_INTEGER, offsetof(Type, access.bytes), 1, 16, .fallback = "4"},                \
    {"index", FIELD_TEXT, offsetof(Type, access.index)},                                           \
    {"offsets", FIELD_NUMBERS, offsetof(Type, access.offsets), 0, ACCESS_MAX_OFFSET}
/* clang-format on */

/* The value of an expression in each thread of the first warp; none may be negative. */
bool access_evaluate(const char *expression, gint64 values[WARP_SIZE], GError **error);

/* Sets the offsets from the elements' numbers; any that are there already must agree. */
bool access_set_elements(Access *access, const gint64 elements[WARP_SIZE], GError **error);

/* Works out the index, if there is one, and checks that the offsets are a whole aligned load. */
bool access_complete(Access *access, GError **error);

/* The load as the rules take it. It points into `access`. */
static inline WarpRequest access_request(const Access *access)
{
    return (WarpRequest){access->offsets.at, ALL_LANES, (int)access->bytes};
}

/* Whether `values[index]` also stands before it. */
bool access_is_repeat(const gint64 *values, int index);

/* The same load, with the offsets, for a probe. */
void access_probe(const Access *access, ProbeType type, GArray *probes);

/* A C type of that size: "float". */
const char *access_type_name(gint64 bytes);

/* A table of the threads above one or two rows of values; `second` may be NULL. */
Doc *access_table(const Wording *wording, const char *title, const gint64 *values,
                  const char *second_title, const gint64 *second);
