/* Pango shapes a block of runs and breaks it into lines. The glyphs are copied out and cached
 * under a key made of the size, the width and the text, so a sentence that every paper has is
 * shaped once a thread. */
#include "document/pdf/typeset.h"

#include <math.h>

#include "base/escape.h"
#include "base/letters.h"

enum { REMEMBERED_BLOCKS = 4096, REPLACEMENT_CHARACTER = 0xfffd };

/* A block's key is its size and width, then each run led by this byte and a digit for its style.
 * Cleaned text never holds the byte. */
#define RUN_MARK "\x01"

struct Typesetter {
    PangoContext *context;
    GHashTable *blocks; /* by key */
    GString *key;
};

static void block_free(void *data)
{
    TextBlock *block = data;
    for (int i = 0; i < block->line_count; i++)
        g_array_unref(block->lines[i].glyphs);
    g_free(block);
}

/* Loading the fonts takes as long as setting several papers, so a thread that ends leaves its
 * typesetter for the next one. */
static GAsyncQueue *spare_typesetters(void)
{
    static GAsyncQueue *spare;
    if (g_once_init_enter(&spare))
        g_once_init_leave(&spare, g_async_queue_new());
    return spare;
}

static void leave_typesetter(void *typesetter)
{
    g_async_queue_push(spare_typesetters(), typesetter);
}

static Typesetter *typesetter_new(GError **error)
{
    Typesetter typesetter = {.context = fonts_context_new(error)};
    if (!typesetter.context)
        return NULL;
    typesetter.blocks = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, block_free);
    typesetter.key = g_string_new(NULL);
    return g_memdup2(&typesetter, sizeof typesetter);
}

Typesetter *typeset_begin(GError **error)
{
    static GPrivate of_this_thread = G_PRIVATE_INIT(leave_typesetter);
    Typesetter *typesetter = g_private_get(&of_this_thread);
    if (!typesetter) {
        typesetter = g_async_queue_try_pop(spare_typesetters()) ?: typesetter_new(error);
        if (!typesetter)
            return NULL;
        g_private_set(&of_this_thread, typesetter);
    }
    if (g_hash_table_size(typesetter->blocks) > REMEMBERED_BLOCKS)
        g_hash_table_remove_all(typesetter->blocks);
    return typesetter;
}

static void append_drawable(GString *out, const char *text, size_t length)
{
    g_autofree char *run = g_strndup(text, length);
    g_autofree char *composed = letters_compose(run);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        if (c == '\t')
            g_string_append(out, "    ");
        else if (c == '\n' || c == '\r' || fonts_have(c))
            g_string_append_unichar(out, c);
        else if (!g_unichar_iszerowidth(c))
            g_string_append_unichar(out, g_unichar_isspace(c) ? ' ' : REPLACEMENT_CHARACTER);
    }
}

static void add_attribute(PangoAttrList *attributes, PangoAttribute *taken, guint start, guint end)
{
    taken->start_index = start;
    taken->end_index = end;
    pango_attr_list_insert(attributes, taken);
}

static bool is_code_sign(const char *at)
{
    return at && (g_ascii_isdigit(*at) || g_unichar_isupper(g_utf8_get_char(at)));
}

/* A line does not break inside «ИУ7-51» or a paper's code, which are read and copied whole. */
static void keep_codes_whole(PangoAttrList *attributes, const char *text)
{
    for (const char *dash = text; (dash = strchr(dash, '-')); dash++)
        if (is_code_sign(g_utf8_find_prev_char(text, dash)) && is_code_sign(dash + 1))
            add_attribute(attributes, pango_attr_allow_breaks_new(FALSE), dash - text,
                          g_utf8_next_char(dash + 1) - text);
}

static void set_runs(PangoLayout *layout, const char *runs)
{
    g_autoptr(GString) text = g_string_new(NULL);
    PangoAttrList *attributes = pango_attr_list_new();
    /* Text that is copied out of the PDF must be the text that went in. */
    pango_attr_list_insert(attributes, pango_attr_font_features_new("liga=0"));
    pango_attr_list_insert(attributes, pango_attr_insert_hyphens_new(FALSE));
    for (const char *at = runs; *at;) {
        DocStyle style = at[1] - '0';
        size_t length = strcspn(at + 2, RUN_MARK), start = text->len;
        append_drawable(text, at + 2, length);
        if (style & DOC_BOLD)
            add_attribute(attributes, pango_attr_weight_new(PANGO_WEIGHT_BOLD), start, text->len);
        if (style & DOC_MONO)
            add_attribute(attributes, pango_attr_family_new(FONT_FAMILY_MONO), start, text->len);
        at += 2 + length;
    }
    keep_codes_whole(attributes, text->str);
    pango_layout_set_text(layout, text->str, (int)text->len);
    pango_layout_set_attributes(layout, attributes);
    pango_attr_list_unref(attributes);
}

/* A space is left as a gap. */
static bool is_drawn(const PangoLayoutLine *line, const PangoGlyphItem *run, int index)
{
    PangoGlyph glyph = run->glyphs->glyphs[index].glyph;
    const char *text = pango_layout_get_text(line->layout) + run->item->offset;
    return glyph != PANGO_GLYPH_EMPTY && !(glyph & PANGO_GLYPH_UNKNOWN_FLAG) &&
           text[run->glyphs->log_clusters[index]] != ' ';
}

static double to_points(int pango_units, double size)
{
    return pango_units_to_double(pango_units) * size / FONT_SHAPING_SIZE;
}

static TextLine take_line(const PangoLayoutLine *source, double size)
{
    TextLine line = {0, size, g_array_new(FALSE, FALSE, sizeof(Glyph))};
    for (const GSList *link = source->runs; link; link = link->next) {
        const PangoGlyphItem *run = link->data;
        Face face = fonts_face(run->item->analysis.font);
        hb_font_t *font = fonts_file(face)->font;
        for (int i = 0; i < run->glyphs->num_glyphs; i++) {
            const PangoGlyphInfo *info = &run->glyphs->glyphs[i];
            if (is_drawn(source, run, i)) {
                Glyph glyph = {face, info->glyph, hb_font_get_glyph_h_advance(font, info->glyph),
                               line.width + to_points(info->geometry.x_offset, size),
                               to_points(info->geometry.y_offset, size)};
                g_array_append_val(line.glyphs, glyph);
            }
            line.width += to_points(info->geometry.width, size);
        }
    }
    return line;
}

static TextBlock *block_new(PangoContext *context, const char *runs, TextSpec spec)
{
    PangoLayout *layout = pango_layout_new(context);
    pango_layout_set_auto_dir(layout, FALSE);
    double shaped_width = fmax(spec.width, 1) * FONT_SHAPING_SIZE / spec.size;
    if (spec.width != TYPESET_UNWRAPPED)
        pango_layout_set_width(layout, pango_units_from_double(shaped_width));
    pango_layout_set_wrap(layout, spec.width < 0 ? PANGO_WRAP_WORD : PANGO_WRAP_WORD_CHAR);
    set_runs(layout, runs);

    const GSList *lines = pango_layout_get_lines_readonly(layout);
    TextBlock *block =
        g_malloc0(sizeof(TextBlock) + pango_layout_get_line_count(layout) * sizeof(TextLine));
    for (; lines; lines = lines->next) {
        TextLine line = take_line(lines->data, spec.size);
        block->lines[block->line_count++] = line;
        block->width = fmax(block->width, line.width);
    }
    g_object_unref(layout);
    return block;
}

/* Rounds a length to what the key tells apart, so that a block does not depend on which of two
 * nearly equal requests came first. */
static void add_length_to_key(GString *key, double *length)
{
    int sixteenths = (int)ceil(fmin(fmax(*length, TYPESET_NARROWEST), 4000) * 16);
    *length = sixteenths / 16.0;
    for (int shift = 0; shift < 20; shift += 5)
        g_string_append_c(key, (char)('@' + (((unsigned)sixteenths >> shift) & 31)));
}

static void start_key(GString *key, TextSpec *spec)
{
    g_string_truncate(key, 0);
    spec->size = fmax(spec->size, 1);
    add_length_to_key(key, &spec->size);
    add_length_to_key(key, &spec->width);
}

static void add_run_to_key(GString *key, const char *text, DocStyle style)
{
    g_string_append_c(key, RUN_MARK[0]);
    g_string_append_c(key, (char)('0' + (style & (DOC_BOLD | DOC_MONO))));
    escape_append_clean(key, text);
}

static const TextBlock *block_for_key(Typesetter *typesetter, TextSpec spec)
{
    const char *key = typesetter->key->str;
    TextBlock *block = g_hash_table_lookup(typesetter->blocks, key);
    if (!block) {
        block = block_new(typesetter->context, key + strcspn(key, RUN_MARK), spec);
        g_hash_table_insert(typesetter->blocks, g_strdup(key), block);
    }
    return block;
}

const TextBlock *typeset_runs(Typesetter *typesetter, const Doc *block, TextSpec spec)
{
    start_key(typesetter->key, &spec);
    for (const Doc *run = block ? block->first : NULL; run; run = run->next)
        add_run_to_key(typesetter->key, run->text, run->style | spec.style);
    return block_for_key(typesetter, spec);
}

const TextBlock *typeset_text(Typesetter *typesetter, const char *text, TextSpec spec)
{
    start_key(typesetter->key, &spec);
    add_run_to_key(typesetter->key, text, spec.style);
    return block_for_key(typesetter, spec);
}
