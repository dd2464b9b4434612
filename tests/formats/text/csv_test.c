#include "formats/text/csv.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

static Book *read_csv(const char *text)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(BookBuilder) builder = book_builder_new(BOOK_TEXT);
    csv_read(text, builder);
    Book *book = book_builder_finish(builder, &error);
    assert_ok(error);
    return book;
}

static const struct {
    const char *text, *cells;
} tables[] = {
    {"a,b\n\nc,d", "1:a|b\n3:c|d\n"},
    {"a;b;;\n;;;\n;c\n", "1:a|b\n3:|c\n"},
    {"a\tb, c\nd\te, f\n", "1:a|b, c\n2:d|e, f\n"},
    {"sep=;\na,b;c\n", "2:a,b|c\n"},
    {"\"sep=|\"\na,b|c\n", "2:a,b|c\n"},
    {"Иванов, ИУ-1\nПетров, ИУ-2\n", "1:Иванов|ИУ-1\n2:Петров|ИУ-2\n"},
    {"Иванов;0,75;1,5\nПетров;0,5;2,5\n", "1:Иванов|0,75|1,5\n2:Петров|0,5|2,5\n"},
    {"ФИО: Иванов\n1.1: 0,75\n", "1:ФИО: Иванов\n2:1.1: 0,75\n"},
    {"Вуз, кафедра\nКурс, год\nГруппа, поток\nФИО;1.1\nИванов;0,75\n",
     "1:Вуз, кафедра\n2:Курс, год\n3:Группа, поток\n4:ФИО|1.1\n5:Иванов|0,75\n"},
    {"ФИО,1.2\nИванов,варпы; блоки\nПетров,варпы;блоки\n",
     "1:ФИО|1.2\n2:Иванов|варпы; блоки\n3:Петров|варпы;блоки\n"},
    {"\"a;b\",\"say \"\"hi\"\"\" , \"\"\n", "1:a;b|say \"hi\"\n"},
    {"a;=\"000127\";=1+1\n", "1:a|000127|=1+1\n"},
    {"a;\"=\"\"000127\"\"\";b\n", "1:a|000127|b\n"},
    {"a;b;c\nd;\"two\nlines\";e\nf;g;h\n", "1:a|b|c\n2:d|two\nlines|e\n3:\n4:f|g|h\n"},
    {"a;\"b\nc;d\ne;f\n", "1:a|\"b\n2:c|d\n3:e|f\n"},
    {"a;\"b\nc;d\"\ne;f\n", "1:a|\"b\n2:c|d\"\n3:e|f\n"},
    {"\"Иванов\nПетров\"\n", "1:\"Иванов\n2:Петров\"\n"},
    {"\"ООО \"Ромашка\"\";b\n", "1:\"ООО \"Ромашка\"\"|b\n"},
};

TEST_ROWS(cells_are_split, G_N_ELEMENTS(tables))
{
    g_autoptr(Book) book = read_csv(tables[row].text);
    g_autofree char *cells = test_book_text(book);
    ck_assert_str_eq(cells, tables[row].cells);
}

TEST(every_line_stays_whole_whatever_its_quotes)
{
    const char *lines[] = {"1.2: варпы,\"блоки", "1.1: 0,75,", "2.1: 8\",ну", "3.1: 4"};
    g_autofree char *text = g_strjoin("\n", lines[0], lines[1], lines[2], lines[3], NULL);
    g_autoptr(Book) book = read_csv(text);
    ck_assert_int_eq(book->sheets[0].count, G_N_ELEMENTS(lines));
    for (size_t i = 0; i < G_N_ELEMENTS(lines); i++)
        ck_assert_str_eq(book->sheets[0].rows[i].line, lines[i]);
}

static char *random_cell(GRand *random)
{
    static const char *const pieces[] = {"я", "7", "0,5", ";", ",", "\t", "\"", " ", "=", "\n"};
    GString *cell = g_string_new("a");
    for (int i = g_rand_int_range(random, 0, 4); i > 0; i--)
        g_string_append(cell, pieces[g_rand_int_range(random, 0, G_N_ELEMENTS(pieces))]);
    return g_string_free(g_string_append(cell, "z"), FALSE);
}

/* Quoted as RFC 4180 asks. */
static void write_cell(GString *csv, const char *text, char delimiter, char end)
{
    g_autoptr(GString) cell = g_string_new(text);
    bool quoted = strpbrk(text, (char[]){delimiter, '"', '\n', '\0'});
    g_string_replace(cell, "\"", "\"\"", 0);
    g_string_append_printf(csv, quoted ? "\"%s\"%c" : "%s%c", cell->str, end);
}

TEST_ROWS(a_random_table_comes_back, 3)
{
    const char delimiter = ",;\t"[row];
    g_autoptr(GRand) random = g_rand_new_with_seed(row);
    for (int round = 0; round < 300; round++) {
        int columns = g_rand_int_range(random, 4, 9), rows = g_rand_int_range(random, 3, 12);
        g_autoptr(GString) csv = g_string_new(NULL);
        g_autoptr(GString) written = g_string_new(NULL);
        for (int i = 1; i <= rows * columns; i++) {
            g_autofree char *cell = random_cell(random);
            write_cell(csv, cell, delimiter, i % columns ? delimiter : '\n');
            g_string_append_printf(written, "%d:%s|", (i - 1) % columns, cell);
        }
        g_autoptr(Book) book = read_csv(csv->str);
        g_autoptr(GString) read = g_string_new(NULL);
        for (int i = 0; i < book->sheets[0].count; i++)
            for (int j = 0; j < book->sheets[0].rows[i].count; j++)
                g_string_append_printf(read, "%d:%s|", j, book->sheets[0].rows[i].cells[j].text);
        ck_assert_msg(g_string_equal(read, written), "misread: %s", csv->str);
    }
}
