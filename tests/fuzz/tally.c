/* The count of rows and cells in raw XML, fed in pieces of growing size. */
#include "formats/office/tally.h"
#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    XmlTally tally = {0};
    for (size_t at = 0, step = 1; at < size; at += step++)
        tally_feed(&tally, data + at, MIN(step, size - at), NULL);
    g_assert(tally.rows <= tally.cells && tally.listed_cells <= tally.cells);
    g_assert((size_t)tally.listed_cells <= size / strlen("</c>"));
}
