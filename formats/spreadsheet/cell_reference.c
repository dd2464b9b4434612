#include "formats/spreadsheet/cell_reference.h"

#include <glib.h>

#include "base/limits.h"

int cell_reference_column(const char *reference, int fallback)
{
    enum { ALPHABET = 26 };
    int column = 0;
    for (; g_ascii_isalpha(*reference) && column <= LIMIT_COLUMNS; reference++)
        column = column * ALPHABET + g_ascii_toupper(*reference) - 'A' + 1;
    return column ? column - 1 : fallback;
}
