#include "formats/office/docx_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    static const char *const parts[] = {"word/document.xml", "word/numbering.xml",
                                        "word/styles.xml", "word/header1.xml", NULL};
    fuzz_package(data, size, parts, docx_read);
}
