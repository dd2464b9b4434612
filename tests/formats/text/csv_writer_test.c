#include "formats/text/csv_writer.h"

#include <math.h>

#include "tests/support/test.h"

#define BOM "\xef\xbb\xbf"

static const char *const expected[] = {
    [CSV_EXCEL_RU] = BOM "Ёж;\"a;\"\"b\"\"\n\";'=1+1;' @x;\r\n"
                         "\"=\"\"000127\"\"\";ИВТ-1;8,5;100;-0,13;0;\r\n",
    [CSV_EXCEL_EN] = BOM "Ёж,\"a;\"\"b\"\"\n\",'=1+1,' @x,\r\n"
                         "\"=\"\"000127\"\"\",ИВТ-1,8.5,100,-0.13,0,\r\n",
    [CSV_PLAIN] = "Ёж,\"a;\"\"b\"\"\n\",=1+1, @x,\n"
                  "000127,ИВТ-1,8.5,100,-0.13,0,\n",
};

TEST_ROWS(writes_each_dialect, G_N_ELEMENTS(expected))
{
    static const char *const texts[] = {"Ёж", "a;\"b\"\n", "\x01=1+1", " @x", NULL};
    static const double numbers[] = {8.5, 100, -0.126, -0.001, NAN};
    g_autoptr(GString) out = g_string_new(NULL);
    CsvWriter writer = csv_writer_start(out, (CsvDialect)row);
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        csv_writer_text(&writer, texts[i]);
    csv_writer_end_row(&writer);
    csv_writer_code(&writer, "000127");
    csv_writer_code(&writer, "ИВТ-1");
    for (size_t i = 0; i < G_N_ELEMENTS(numbers); i++)
        csv_writer_number(&writer, numbers[i], 2);
    csv_writer_end_row(&writer);
    ck_assert_str_eq(out->str, expected[row]);
}

TEST(a_code_cannot_carry_a_formula)
{
    g_autoptr(GString) out = g_string_new(NULL);
    CsvWriter writer = csv_writer_start(out, CSV_EXCEL_RU);
    csv_writer_code(&writer, "1\"&A1&\"");
    csv_writer_code(&writer, "-1");
    ck_assert_str_eq(out->str, BOM "\"1\"\"&A1&\"\"\";'-1");
}
