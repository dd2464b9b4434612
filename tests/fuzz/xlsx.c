#include "formats/spreadsheet/xlsx_reader.h"
#include "tests/fuzz/book.h"

FUZZ_TARGET(data, size)
{
    static const char *const parts[] = {
        "xl/_rels/workbook.xml.rels", "xl/workbook.xml",     "xl/s.xml", "xl/styles.xml",
        "xl/sharedStrings.xml",       "xl/_rels/s.xml.rels", "xl/d.xml", NULL};
    fuzz_package(data, size, parts, xlsx_read);
}
