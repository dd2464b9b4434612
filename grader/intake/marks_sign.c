#include "grader/intake/marks_sign.h"

const Sheet *marks_sign_find(const Book *book)
{
    for (int i = 0; i < book->count; i++)
        if (g_str_equal(book->sheets[i].name, MARKS_SIGN_SHEET))
            return &book->sheets[i];
    return NULL;
}
