#include "formats/book_builder.h"

#include "base/append.h"
#include "base/error.h"
#include "base/letters.h"
#include "base/limits.h"

/* Normalising takes time that grows with the square of the accents on one letter. */
enum { MAX_ACCENTS = 30, CHUNK_BYTES = 4096, KEPT_TEXT_OVERHEAD_BYTES = 16 };

/* Of a sheet's pictures, so many wait for their rows at once; the rest are dropped. */
enum { MAX_PICTURES = 1000 };

typedef struct {
    int row, column;
} Picture;

struct BookBuilder {
    Book *book;
    GArray *sheets, *rows, *cells; /* of the whole book; they point to each other at the finish */
    Row row;                       /* not yet in `rows`, unlike its cells */
    /* The same text may be remembered, stand in a line and stand in a cell. It counts once. */
    size_t kept_bytes, line_bytes, cell_bytes;
    bool hidden_columns[LIMIT_COLUMNS];
    GArray *pictures; /* that wait for their rows, the nearest last */
    GString *cleaned;
    GError *fault;
};

BookBuilder *book_builder_new(BookFormat format)
{
    BookBuilder *builder = g_new0(BookBuilder, 1);
    builder->book = g_new0(Book, 1);
    builder->book->format = format;
    builder->book->margins = "";
    builder->book->warnings = message_list_new();
    builder->book->texts = g_string_chunk_new(CHUNK_BYTES);
    builder->book->storage = g_ptr_array_new_with_free_func((GDestroyNotify)g_array_unref);
    g_ptr_array_add(builder->book->storage, builder->sheets = g_array_new(0, 0, sizeof(Sheet)));
    g_ptr_array_add(builder->book->storage, builder->rows = g_array_new(0, 0, sizeof(Row)));
    g_ptr_array_add(builder->book->storage, builder->cells = g_array_new(0, 0, sizeof(Cell)));
    builder->pictures = g_array_new(FALSE, FALSE, sizeof(Picture));
    builder->cleaned = g_string_new(NULL);
    return builder;
}

void book_builder_free(BookBuilder *builder)
{
    if (!builder)
        return;
    book_free(builder->book);
    g_array_unref(builder->pictures);
    g_string_free(builder->cleaned, TRUE);
    g_clear_error(&builder->fault);
    g_free(builder);
}

bool book_builder_full(const BookBuilder *builder)
{
    return builder->fault;
}

static Sheet *last_sheet(const BookBuilder *builder)
{
    GArray *sheets = builder->sheets;
    return sheets->len ? &g_array_index(sheets, Sheet, sheets->len - 1) : NULL;
}

static bool within(BookBuilder *builder, size_t amount, int limit, const char *key)
{
    if (!builder->fault && amount > (size_t)limit) {
        (void)FAIL(&builder->fault, key, ARG("limit", limit), ARG("megabytes", limit / MEGABYTE));
        if (builder->row.number)
            (void)FAIL_AROUND(&builder->fault, "input.at-row", ARG("row", builder->row.number),
                              ARG("sheet", last_sheet(builder)->name));
    }
    return !builder->fault;
}

/* A text file has met the limit as a file, in its own encoding. */
static const char *keep_counted(BookBuilder *builder, const char *text, size_t *total_bytes)
{
    size_t length = strlen(text);
    *total_bytes += length + (builder->row.number ? 0 : KEPT_TEXT_OVERHEAD_BYTES);
    if (!within(builder, length, LIMIT_CELL_BYTES, "input.long-cell") ||
        (builder->book->format != BOOK_TEXT &&
         !within(builder, *total_bytes, LIMIT_TEXT_MB * MEGABYTE, "input.much-text")))
        return "";
    return g_string_chunk_insert_len(builder->book->texts, text, (gssize)length);
}

const char *book_builder_keep(BookBuilder *builder, const char *text)
{
    return keep_counted(builder, text, &builder->kept_bytes);
}

/* Latin and Cyrillic letters and ASCII: nothing to replace and nothing to normalise. */
static bool is_plain(gunichar c)
{
    return (c >= ' ' && c < 0x7F) || (c >= 0xAE && c < 0x300) || (c >= 0x400 && c < 0x483) ||
           c == '\t' || c == '\n';
}

/* What stands for a character that is not plain; 0 for one that cannot be seen. */
static gunichar replacement(gunichar c)
{
    enum { FIRST_FULL_WIDTH = 0xFF01, LAST_FULL_WIDTH = 0xFF5E }; /* a Chinese keyboard's ASCII */
    if (c >= FIRST_FULL_WIDTH && c <= LAST_FULL_WIDTH)
        return c - FIRST_FULL_WIDTH + '!';
    switch (g_unichar_type(c)) {
    case G_UNICODE_FORMAT:
        return 0;
    case G_UNICODE_CONTROL:
        return c == '\r' ? 0 : ' ';
    case G_UNICODE_SPACE_SEPARATOR:
    case G_UNICODE_LINE_SEPARATOR:
    case G_UNICODE_PARAGRAPH_SEPARATOR:
        return ' ';
    default:
        return c == 0xFFFE || c == 0xFFFF ? 0xFFFD : c;
    }
}

static void clean_into(GString *out, const char *text)
{
    bool all_plain = true;
    int accents = 0;
    for (const char *at = text; *at; at = g_utf8_next_char(at)) {
        gunichar c = letter_at(at);
        if (is_plain(c)) {
            accents = 0;
        } else {
            all_plain = false;
            c = replacement(c);
            if (c)
                accents = g_unichar_ismark(c) ? accents + 1 : 0;
        }
        if (c && accents <= MAX_ACCENTS)
            append_letter(out, c);
    }
    if (!all_plain && !letters_are_composed(out->str)) {
        g_autofree char *normal = g_utf8_normalize(out->str, -1, G_NORMALIZE_NFC);
        g_string_assign(out, normal);
    }
}

static const char *keep_clean(BookBuilder *builder, const char *text, size_t *total_bytes)
{
    if (!*text || !within(builder, strlen(text), LIMIT_CELL_BYTES, "input.long-cell"))
        return "";
    g_autofree char *mended = g_utf8_validate(text, -1, NULL) ? NULL : g_utf8_make_valid(text, -1);
    clean_into(g_string_truncate(builder->cleaned, 0), mended ? mended : text);
    const char *trimmed = g_strstrip(builder->cleaned->str);
    /* Blanks count too, or a long one repeated in every cell would take for ever. */
    *total_bytes += builder->cleaned->len - strlen(trimmed);
    return keep_counted(builder, trimmed, total_bytes);
}

/* Keeps what is not struck out. The rest goes to `struck`, unless that is NULL. */
static const char *keep_meant(BookBuilder *builder, const char *text, const char **struck,
                              size_t *total_bytes)
{
    if (!strchr(text, *STRUCK_START) || strlen(text) > LIMIT_CELL_BYTES)
        return keep_clean(builder, text, total_bytes);
    g_autoptr(GString) meant = g_string_new(NULL);
    g_autoptr(GString) rest = g_string_new(NULL);
    GString *into = meant;
    for (const char *at = text; *at; at++) {
        if (*at == *STRUCK_START)
            into = g_string_append_c(rest, ' ');
        else if (*at == *STRUCK_END)
            into = meant;
        else
            g_string_append_c(into, *at);
    }
    if (struck)
        *struck = keep_clean(builder, rest->str, total_bytes);
    return keep_clean(builder, meant->str, total_bytes);
}

static const Picture *next_picture(const BookBuilder *builder)
{
    GArray *pictures = builder->pictures;
    return pictures->len ? &g_array_index(pictures, Picture, pictures->len - 1) : NULL;
}

static void place_picture(BookBuilder *builder)
{
    int count = builder->row.count, column = next_picture(builder)->column;
    guint first = builder->cells->len - count;
    for (; column < count; column++) {
        const Cell *cell = &g_array_index(builder->cells, Cell, first + column);
        if (!*cell->text && !cell->struck)
            break;
    }
    if (column < LIMIT_COLUMNS)
        book_builder_cell(builder, column, (Cell){CELL_TEXT, PICTURE_MARK});
    g_array_set_size(builder->pictures, builder->pictures->len - 1);
}

static void end_row(BookBuilder *builder)
{
    const Row *row = &builder->row;
    while (next_picture(builder) && next_picture(builder)->row <= row->number)
        place_picture(builder);
    if ((row->count || (row->line && *row->line) || row->field) &&
        within(builder, builder->rows->len + 1, LIMIT_ROWS, "input.many-rows")) {
        g_array_append_vals(builder->rows, row, 1);
        last_sheet(builder)->count++;
    }
    builder->row = (Row){0};
}

/* Ends the open row, and gives rows of their own to the pictures above the one that follows. */
static void move_to_row(BookBuilder *builder, int number)
{
    end_row(builder);
    while (next_picture(builder) && next_picture(builder)->row < number) {
        builder->row.number = next_picture(builder)->row;
        end_row(builder);
    }
}

static void end_sheet(BookBuilder *builder)
{
    move_to_row(builder, G_MAXINT);
    if (next_picture(builder)) {
        GArray *rows = builder->rows;
        int last = last_sheet(builder)->count ? g_array_index(rows, Row, rows->len - 1).number : 0;
        builder->row.number = last + 1;
        place_picture(builder);
        g_array_set_size(builder->pictures, 0);
        end_row(builder);
    }
    memset(builder->hidden_columns, false, sizeof builder->hidden_columns);
}

void book_builder_hide_columns(BookBuilder *builder, int first, int count)
{
    if (first >= 0 && first < LIMIT_COLUMNS && count > 0)
        memset(builder->hidden_columns + first, true, MIN(count, LIMIT_COLUMNS - first));
}

void book_builder_picture(BookBuilder *builder, int row, int column)
{
    GArray *pictures = builder->pictures;
    if (!last_sheet(builder) || pictures->len == MAX_PICTURES)
        return;
    Picture picture = {row > 0 ? row : G_MAXINT, CLAMP(column, 0, LIMIT_COLUMNS - 1)};
    guint place = pictures->len;
    while (place > 0 && g_array_index(pictures, Picture, place - 1).row < picture.row)
        place--;
    g_array_insert_val(pictures, place, picture);
}

void book_builder_sheet(BookBuilder *builder, const char *name, bool hidden)
{
    end_sheet(builder);
    Sheet sheet = {keep_clean(builder, name, &builder->kept_bytes), hidden};
    if (within(builder, builder->sheets->len + 1, LIMIT_SHEETS, "input.many-sheets"))
        g_array_append_val(builder->sheets, sheet);
}

void book_builder_row(BookBuilder *builder, int number, const char *line)
{
    if (!last_sheet(builder))
        book_builder_sheet(builder, "", false);
    move_to_row(builder, number);
    builder->row.number = MAX(number, 1);
    builder->row.line = line ? keep_meant(builder, line, NULL, &builder->line_bytes) : NULL;
}

void book_builder_unplaced_picture(BookBuilder *builder)
{
    Row last = builder->row;
    book_builder_row(builder, last.number + 1, PICTURE_MARK);
    book_builder_page(builder, last.page);
    book_builder_cell(builder, 0, (Cell){CELL_TEXT, PICTURE_MARK});
    book_builder_warn(builder, "input.pictures");
}

void book_builder_hide_row(BookBuilder *builder)
{
    builder->row.hidden = true;
}

void book_builder_page(BookBuilder *builder, int page)
{
    builder->row.page = page;
}

void book_builder_field(BookBuilder *builder, const char *tag)
{
    builder->row.field = keep_clean(builder, tag, &builder->kept_bytes);
}

void book_builder_encoding(BookBuilder *builder, const char *name)
{
    builder->book->encoding = book_builder_keep(builder, name);
}

void book_builder_cell(BookBuilder *builder, int column, Cell cell)
{
    static const Cell empty = {CELL_TEXT, ""};
    g_assert(column >= 0 && builder->row.number);
    cell.text = keep_meant(builder, cell.text, &cell.struck, &builder->cell_bytes);
    if (cell.struck && !*cell.struck)
        cell.struck = NULL;
    guint first = builder->cells->len - builder->row.count;
    bool is_empty = !*cell.text && !cell.struck;
    if (is_empty || !within(builder, column + 1U, LIMIT_COLUMNS, "input.many-columns") ||
        !within(builder, first + column + 1U, LIMIT_CELLS, "input.many-cells"))
        return;
    for (; builder->row.count <= column; builder->row.count++)
        g_array_append_val(builder->cells, empty);
    cell.hidden = builder->hidden_columns[column];
    g_array_index(builder->cells, Cell, first + column) = cell;
}

void book_builder_margin(BookBuilder *builder, const char *text)
{
    enum { MAX_BYTES = 8192 };
    g_autofree char *all = g_strjoin("\n", builder->book->margins, text, NULL);
    if (strlen(all) <= MAX_BYTES)
        builder->book->margins = keep_meant(builder, all, NULL, &builder->kept_bytes);
}

void book_builder_warn(BookBuilder *builder, const char *key)
{
    GPtrArray *warnings = builder->book->warnings;
    for (guint i = 0; i < warnings->len; i++)
        if (g_str_equal(((Message *)warnings->pdata[i])->key, key))
            return;
    g_ptr_array_add(warnings, MESSAGE(key));
}

Book *book_builder_finish(BookBuilder *builder, GError **error)
{
    if (!last_sheet(builder))
        book_builder_sheet(builder, "", false);
    end_sheet(builder);
    if (builder->fault) {
        g_propagate_error(error, g_error_copy(builder->fault));
        return NULL;
    }

    /* Even an empty row or sheet points somewhere, so that its count can be added to the pointer.
     */
    g_array_set_size(builder->cells, builder->cells->len + 1);
    g_array_set_size(builder->rows, builder->rows->len + 1);
    for (guint i = 0, first = 0; i + 1 < builder->rows->len; i++) {
        Row *row = &g_array_index(builder->rows, Row, i);
        row->cells = &g_array_index(builder->cells, Cell, first);
        first += row->count;
    }
    for (guint i = 0, first = 0; i < builder->sheets->len; i++) {
        Sheet *sheet = &g_array_index(builder->sheets, Sheet, i);
        sheet->rows = &g_array_index(builder->rows, Row, first);
        first += sheet->count;
    }
    builder->book->count = (int)builder->sheets->len;
    builder->book->sheets = &g_array_index(builder->sheets, Sheet, 0);
    return g_steal_pointer(&builder->book);
}
