#include "formats/spreadsheet/ods_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    static const char *const parts[] = {"content.xml", NULL};
    fuzz_package(data, size, parts, ods_read);
}
