#include "formats/office/odt_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    static const char *const parts[] = {"content.xml", "styles.xml", "Object 1/content.xml", NULL};
    fuzz_package(data, size, parts, odt_read);
}
