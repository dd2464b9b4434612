/* Whole files: telling their type, archives and their names, and the packing of office files. */
#include "formats/files/input.h"
#include "tests/fuzz/book.h"

static void visit(const InputFile *file, void *visits)
{
    ++*(int *)visits;
    g_assert(g_utf8_validate(file->name, -1, NULL) && !file->bytes != !file->fault);
    if (file->bytes && input_kind(file->bytes) != INPUT_PICTURE) { /* those start a converter */
        GError *error = NULL;
        Book *book = input_read(file->bytes, NULL, &error);
        fuzz_check_book(book, error);
    }
}

FUZZ_TARGET(data, size)
{
    g_autoptr(GBytes) bytes = g_bytes_new(data, size);
    int visits = 0;
    input_unpack(&(InputFile){"file", bytes}, visit, &visits);
    g_assert(visits > 0); /* nothing is dropped in silence */
}
