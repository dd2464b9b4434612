#include "document/doc_table.h"

int doc_table_columns(const Doc *table)
{
    int most = 0;
    DOC_FOREACH (row, table) {
        int count = 0;
        DOC_FOREACH (cell, row)
            count++;
        most = MAX(most, count);
    }
    return most;
}

/* An empty cell and a dash go well among numbers. */
static bool suits_numbers(const Doc *cell)
{
    DOC_FOREACH (run, cell)
        if (run->text[strspn(run->text, "0123456789.,%+- ")] && !g_str_equal(run->text, "—"))
            return false;
    return true;
}

bool *doc_table_numeric_columns(const Doc *table)
{
    int columns = doc_table_columns(table);
    bool *numeric = g_new(bool, columns + 1);
    memset(numeric, true, columns + 1);
    DOC_FOREACH (row, table) {
        if ((row->style & DOC_HEADER) && table->first != table->last)
            continue;
        int column = 0;
        DOC_FOREACH (cell, row)
            numeric[column++] &= suits_numbers(cell);
    }
    return numeric;
}

int doc_longest_word(const Doc *cell)
{
    int longest = 0, length = 0;
    DOC_FOREACH (run, cell) {
        for (const char *at = run->text; *at; at++) {
            bool starts_character = (*at & 0xC0) != 0x80;
            length = *at == ' ' || *at == '\n' ? 0 : length + starts_character;
            longest = MAX(longest, length);
        }
    }
    return longest;
}

int doc_table_least_characters(const Doc *table)
{
    g_autofree int *widths = g_new0(int, doc_table_columns(table));
    int sum = 0;
    DOC_FOREACH (row, table) {
        int *width = widths;
        for (const Doc *cell = row->first; cell; cell = cell->next, width++) {
            int growth = doc_longest_word(cell) - *width;
            *width += MAX(growth, 0);
            sum += MAX(growth, 0);
        }
    }
    return sum;
}

int doc_table_band(const Doc *table, int room)
{
    int values = doc_table_columns(table) - 1;
    if (values <= room)
        return MAX(values, 1);
    int band = 1;
    while (band * 2 <= room)
        band *= 2;
    return band;
}

const Doc *doc_row_cell(const Doc *row, int column)
{
    const Doc *cell = row->first;
    while (cell && column-- > 0)
        cell = cell->next;
    return cell;
}

int doc_characters(const Doc *block)
{
    int count = 0;
    DOC_FOREACH (run, block)
        for (const char *at = run->text; *at; at++)
            count += (*at & 0xc0) != 0x80;
    return count;
}
