#include "formats/office/tally.h"

#include "base/error.h"
#include "base/limits.h"
#include "formats/spreadsheet/cell_reference.h"

/* A piece, with the end of the one before it in front. */
typedef struct {
    const char *start, *fresh, *end;
} Span;

/* Near the start of a file, a parser comes to a fault at once, and can say just where it is. */
static bool is_quickly_parsed(const XmlTally *tally)
{
    enum { FEW = 20000 };
    return tally->listed_cells + tally->paragraphs < FEW;
}

static void refuse_row(XmlTally *tally, const char *key, int limit)
{
    if (tally->fault || is_quickly_parsed(tally))
        return;
    gint64 rows = tally->rows + tally->paragraphs;
    (void)FAIL(&tally->fault, key, ARG("limit", limit));
    (void)FAIL_AROUND(&tally->fault, "input.after-rows", ARG("rows", rows));
}

/* Whether the end tag that has its ">" at `close` bears the name, with any prefix. */
static bool is_named(const char *open, const char *close, const char *name)
{
    size_t length = strlen(name);
    if ((size_t)(close - open) <= length || memcmp(close - length, name, length) != 0)
        return false;
    char before = *(close - length - 1);
    return before == '/' || before == ':';
}

/* Of the text that ends at `end`; 0 when entities hide it. */
static size_t text_length(const XmlTally *tally, const Span *span, const char *end)
{
    size_t fresh = end > span->fresh ? (size_t)(end - span->fresh) : 0;
    const char *tag_end = memrchr(span->fresh, '>', fresh);
    const char *start = tag_end ? tag_end + 1 : span->fresh;
    size_t length = fresh - (start - span->fresh);
    if (memchr(start, '&', length) || (!tag_end && tally->text_has_entities))
        return 0;
    return tag_end ? length : length + tally->text_bytes;
}

static void count_text(XmlTally *tally, const Span *span, const char *end)
{
    if (end[-1] == '>')
        return;
    tally->paragraph_filled = tally->cell_filled = true;
    if (text_length(tally, span, end) > LIMIT_CELL_BYTES + sizeof tally->carried)
        refuse_row(tally, "input.long-cell", LIMIT_CELL_BYTES);
}

static void count_cell(XmlTally *tally)
{
    gint64 copies = tally->cell_filled ? 1 + tally->cell_repeats : 0;
    tally->listed_cells += tally->cell_filled;
    tally->row_cells += copies;
    tally->cells += copies;
    tally->paragraphs = tally->cell_repeats = 0;
    if (tally->row_cells > LIMIT_COLUMNS || (tally->cell_filled && tally->cell_far))
        refuse_row(tally, "input.many-columns", LIMIT_COLUMNS);
    tally->paragraph_filled = tally->cell_filled = tally->cell_far = false;
}

static void count_row(XmlTally *tally)
{
    if (tally->row_cells > 0)
        tally->rows += 1 + tally->row_repeats;
    tally->cells += tally->row_cells * tally->row_repeats;
    tally->row_cells = tally->column = tally->row_repeats = 0;
}

static void count_end_tag(XmlTally *tally, const Span *span, const char *open, const char *close)
{
    if (is_named(open, close, "v") || is_named(open, close, "t")) {
        count_text(tally, span, open);
    } else if (is_named(open, close, "p")) {
        count_text(tally, span, open);
        tally->paragraphs += tally->paragraph_filled;
        tally->paragraph_filled = false;
    } else if (is_named(open, close, "c") || is_named(open, close, "table-cell") ||
               is_named(open, close, "tc")) {
        count_cell(tally);
    } else if (is_named(open, close, "row") || is_named(open, close, "table-row") ||
               is_named(open, close, "tr")) {
        count_row(tally);
    }
}

/* Where `start` ends, if the tag begins with it. */
static const char *past(const char *open, const char *close, const char *start)
{
    size_t length = strlen(start);
    return (size_t)(close - open) >= length && memcmp(open, start, length) == 0 ? open + length
                                                                                : NULL;
}

/* XLSX starts a cell with <c r="XFD7". */
static void note_reference(XmlTally *tally, const char *open, const char *close)
{
    const char *reference = past(open, close, "<c r=\"");
    tally->cell_far =
        reference && close[-1] != '/' && cell_reference_column(reference, 0) >= LIMIT_COLUMNS;
}

static int read_repeats(const char *open, const char *close, int most)
{
    static const char name[] = "-repeated=\"";
    const char *found = memmem(open, close - open, name, strlen(name));
    gint64 copies = found ? g_ascii_strtoll(found + strlen(name), NULL, 10) : 1;
    return (int)CLAMP(copies, 1, most + 1) - 1;
}

/* ODS lists equal neighbours once, with their number. */
static void note_repeats(XmlTally *tally, const char *open, const char *close)
{
    bool is_empty = close[-1] == '/';
    if (past(open, close, "<table:table-cell")) {
        int repeats = read_repeats(open, close, LIMIT_COLUMNS);
        tally->column += 1 + repeats;
        tally->cell_repeats = is_empty ? 0 : repeats;
        tally->cell_far = !is_empty && tally->column > LIMIT_COLUMNS;
        tally->cell_filled = false;
    } else if (past(open, close, "<table:table-row") && !is_empty) {
        tally->row_repeats = read_repeats(open, close, LIMIT_ROWS);
    }
}

static void count_tag(XmlTally *tally, const Span *span, const char *open, const char *close)
{
    if (open[1] == '/')
        count_end_tag(tally, span, open, close);
    else if (open[1] == 'c')
        note_reference(tally, open, close);
    else
        note_repeats(tally, open, close);
}

/* Each tag is counted with the piece that holds its ">". */
static void count_tags(XmlTally *tally, const Span *span)
{
    const char *end = span->end;
    for (const char *open = span->start + 1; (open = memchr(open, '<', end - open)); open++) {
        if (open + 1 == end || (open[1] != '/' && open[1] != 'c' && open[1] != 't'))
            continue;
        const char *close = memchr(open, '>', end - open);
        if (!close)
            break;
        if (close >= span->fresh)
            count_tag(tally, span, open, close);
        open = close;
    }
}

static void carry_text(XmlTally *tally, const char *piece, size_t size)
{
    const char *tag_end = memrchr(piece, '>', size);
    if (tag_end) {
        size -= tag_end + 1 - piece;
        piece = tag_end + 1;
        tally->text_bytes = 0;
        tally->text_has_entities = false;
    }
    tally->text_bytes += size;
    tally->text_has_entities |= memchr(piece, '&', size) != NULL;
}

bool tally_feed(XmlTally *tally, const char *piece, size_t size, GError **error)
{
    g_autofree char *text = g_malloc(sizeof tally->carried + size);
    char *fresh = mempcpy(text, tally->carried, sizeof tally->carried);
    count_tags(tally, &(Span){text, fresh, mempcpy(fresh, piece, size)});
    memcpy(tally->carried, text + size, sizeof tally->carried);
    carry_text(tally, fresh, size);

    if (tally->fault) {
        g_propagate_error(error, g_steal_pointer(&tally->fault));
        return false;
    }
    if (tally->text_bytes > LIMIT_TEXT_MB * MEGABYTE)
        return FAIL(error, "input.much-text", ARG("megabytes", LIMIT_TEXT_MB));
    if (is_quickly_parsed(tally))
        return true;
    if (tally->rows + tally->paragraphs > LIMIT_ROWS)
        return FAIL(error, "input.many-rows", ARG("limit", LIMIT_ROWS));
    return tally->cells <= LIMIT_CELLS ||
           FAIL(error, "input.many-cells", ARG("limit", LIMIT_CELLS));
}
