/* stored := "doc1 " node
 * node   := letter [style] [text] ["[" width height [digest] {";" shape} "]"] ["(" {node} ")"]
 * shape  := type x y width height fill stroke size anchor bold white [text]
 *
 * A text stands in double quotes, and its own are doubled. A number in a figure follows a space. */
#include "document/doc_store.h"

#include <math.h>

#include "base/append.h"
#include "document/picture.h"

#define SIGNATURE "doc1 "

enum { DEPTH_LIMIT = 64, STYLE_DIGITS = 9, SHAPE_NUMBERS = 11, USUAL_BYTES = 2000 };

static const char letters[] = {
    [DOC_GROUP] = 'g',  [DOC_HEADING] = 'h', [DOC_PARAGRAPH] = 'p', [DOC_LIST] = 'l',
    [DOC_CODE] = 'k',   [DOC_TABLE] = 'T',   [DOC_ROW] = 'r',       [DOC_CELL] = 'c',
    [DOC_FIGURE] = 'F', [DOC_FIELD] = 'a',   [DOC_TEXT] = 't',
};

static void store_text(GString *out, const char *text)
{
    g_string_append_c(out, '"');
    for (const char *quote; (quote = strchr(text, '"')); text = quote + 1) {
        append_bytes(out, text, quote + 1 - text);
        g_string_append_c(out, '"');
    }
    append_string(out, text);
    g_string_append_c(out, '"');
}

static void store_numbers(GString *out, const double *numbers, int count)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];
    for (int i = 0; i < count; i++) {
        g_string_append_c(out, ' ');
        append_string(out, g_ascii_dtostr(digits, sizeof digits, numbers[i]));
    }
}

static void store_picture(GString *out, GBytes *file, GHashTable *pictures)
{
    g_autofree char *digest = picture_digest(file);
    store_text(out, digest);
    if (pictures)
        g_hash_table_insert(pictures, g_steal_pointer(&digest), g_bytes_ref(file));
}

static void store_figure(GString *out, const Figure *figure, GHashTable *pictures)
{
    g_string_append_c(out, '[');
    store_numbers(out, (double[]){figure->width, figure->height}, 2);
    if (figure->picture)
        store_picture(out, figure->picture, pictures);
    for (guint i = 0; i < figure->shapes->len; i++) {
        const Shape *shape = &g_array_index(figure->shapes, Shape, i);
        const FigureFont *font = &shape->font;
        double numbers[SHAPE_NUMBERS] = {
            shape->type,   shape->x,   shape->y,     shape->width, shape->height, shape->fill,
            shape->stroke, font->size, font->anchor, font->bold,   font->white,
        };
        g_string_append_c(out, ';');
        store_numbers(out, numbers, SHAPE_NUMBERS);
        if (shape->text)
            store_text(out, shape->text);
    }
    g_string_append_c(out, ']');
}

static void store_node(GString *out, const Doc *doc, GHashTable *pictures)
{
    g_string_append_c(out, letters[doc->type]);
    if (doc->style)
        append_integer(out, doc->style);
    if (*doc->text)
        store_text(out, doc->text);
    if (doc->figure)
        store_figure(out, doc->figure, pictures);
    if (doc->first) {
        g_string_append_c(out, '(');
        DOC_FOREACH (child, doc)
            store_node(out, child, pictures);
        g_string_append_c(out, ')');
    }
}

char *doc_store(const Doc *doc)
{
    return doc_store_with_pictures(doc, NULL);
}

char *doc_store_with_pictures(const Doc *doc, GHashTable *pictures)
{
    GString *out = g_string_append(g_string_sized_new(USUAL_BYTES), SIGNATURE);
    store_node(out, doc, pictures);
    return g_string_free(out, FALSE);
}

typedef struct {
    const char *at;
    GString *text; /* the last that was read */
    PictureFinder find;
    void *data;
} StoreReader;

static bool take(StoreReader *reader, char wanted)
{
    if (*reader->at != wanted)
        return false;
    reader->at++;
    return true;
}

/* No text is the empty text. */
static bool read_text(StoreReader *reader)
{
    g_string_truncate(reader->text, 0);
    while (take(reader, '"')) {
        const char *quote = strchr(reader->at, '"');
        if (!quote)
            return false;
        append_bytes(reader->text, reader->at, quote - reader->at + (quote[1] == '"'));
        reader->at = quote + 1;
    }
    return true;
}

static bool read_numbers(StoreReader *reader, double *numbers, int count)
{
    for (int i = 0; i < count; i++) {
        char *end;
        if (!take(reader, ' '))
            return false;
        numbers[i] = g_ascii_strtod(reader->at, &end);
        if (end == reader->at || !isfinite(numbers[i]))
            return false;
        reader->at = end;
    }
    return true;
}

static bool is_up_to(double number, int last)
{
    return number >= 0 && number <= last;
}

static bool read_shape(StoreReader *reader, Figure *figure)
{
    double n[SHAPE_NUMBERS];
    if (!read_numbers(reader, n, SHAPE_NUMBERS) || !read_text(reader))
        return false;
    if (!is_up_to(n[0], SHAPE_LABEL) || !is_up_to(n[5], FILL_HATCHED) ||
        !is_up_to(n[6], STROKE_DASHED) || !is_up_to(n[8], ANCHOR_END))
        return false;
    FigureFont font = {n[7], (int)n[8], n[9] != 0, n[10] != 0};
    Shape shape = {(int)n[0], n[1], n[2], n[3], n[4], (int)n[5], (int)n[6], font};
    if (shape.type == SHAPE_LABEL)
        shape.text = g_strdup(reader->text->str);
    g_array_append_val(figure->shapes, shape);
    return true;
}

static bool read_picture(StoreReader *reader, Figure *figure)
{
    if (reader->find && read_text(reader))
        figure->picture = reader->find(reader->text->str, reader->data);
    return figure->picture;
}

static bool read_figure(StoreReader *reader, Doc *doc)
{
    double size[2];
    if (!take(reader, '[') || !read_numbers(reader, size, 2))
        return false;
    doc->figure = figure_new(size[0], size[1]);
    if (*reader->at == '"' && !read_picture(reader, doc->figure))
        return false;
    while (take(reader, ';'))
        if (!read_shape(reader, doc->figure))
            return false;
    return take(reader, ']');
}

static bool read_node(StoreReader *reader, Doc *parent, int depth)
{
    const char *letter = memchr(letters, *reader->at, sizeof letters);
    if (!letter || depth > DEPTH_LIMIT)
        return false;
    reader->at++;
    unsigned style = 0;
    for (int i = 0; i < STYLE_DIGITS && g_ascii_isdigit(*reader->at); i++)
        style = style * 10 + (*reader->at++ - '0');
    if (!read_text(reader))
        return false;

    Doc *doc = doc_add_node(parent, (DocType)(letter - letters), style, reader->text->str,
                            (gssize)reader->text->len);
    if (doc->type == DOC_FIGURE && !read_figure(reader, doc))
        return false;
    if (take(reader, '('))
        while (!take(reader, ')'))
            if (!read_node(reader, doc, depth + 1))
                return false;
    return true;
}

Doc *doc_restore(const char *stored)
{
    return doc_restore_with_pictures(stored, NULL, NULL);
}

Doc *doc_restore_with_pictures(const char *stored, PictureFinder find, void *data)
{
    if (!g_str_has_prefix(stored, SIGNATURE))
        return NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    StoreReader reader = {stored + strlen(SIGNATURE), text, find, data};
    g_autoptr(Doc) holder = doc_new();
    if (!read_node(&reader, holder, 0) || *reader.at)
        return NULL;
    return g_steal_pointer(&holder->first);
}
