/* Filling in a template leaves a one-byte mark in the source for each value, and queues the value.
 * The source is then read line by line. A line's start says which block it opens or continues, its
 * ** and ` marks cut it into runs, and each value goes in at its mark as plain text. */
#include "document/markup.h"

#include "base/append.h"
#include "document/picture.h"

/* Bytes that UTF-8 never uses. Marks are met in the order in which their values were put, so a
 * mark needs no number. */
#define TEXT_MARK "\xff"
#define DOC_MARK "\xfe"
#define NUMBER_MARK "\xfd"
#define MARKS TEXT_MARK DOC_MARK NUMBER_MARK

enum { USUAL_BYTES = 1000 };

struct Markup {
    GString *source;
    GString *texts; /* each after a NUL */
    gsize taken;    /* how many bytes of those */
    GQueue docs;
    GHashTable *pictures; /* GBytes by name; NULL until one is offered */

    Doc *parent;
    Doc *block;     /* the paragraph, list or table that the next line may continue */
    GString *run;   /* text that has not become a node yet */
    DocStyle style; /* of that text */
    bool in_listing;
};

Markup *markup_new(void)
{
    Markup *markup = g_new0(Markup, 1);
    markup->source = g_string_sized_new(USUAL_BYTES);
    markup->texts = g_string_new(NULL);
    markup->run = g_string_sized_new(USUAL_BYTES);
    return markup;
}

void markup_free(Markup *markup)
{
    g_string_free(markup->source, TRUE);
    g_string_free(markup->run, TRUE);
    g_string_free(markup->texts, TRUE);
    g_queue_clear(&markup->docs);
    g_clear_pointer(&markup->pictures, g_hash_table_unref);
    g_free(markup);
}

GString *markup_source(Markup *markup)
{
    return markup->source;
}

GString *markup_put_text(Markup *markup)
{
    append_string(markup->source, TEXT_MARK);
    return g_string_append_c(markup->texts, '\0');
}

GString *markup_put_number(Markup *markup)
{
    append_string(markup->source, NUMBER_MARK);
    return g_string_append_c(markup->texts, '\0');
}

void markup_put_doc(Markup *markup, const Doc *doc)
{
    g_queue_push_tail(&markup->docs, (void *)doc);
    append_string(markup->source, DOC_MARK);
}

void markup_offer_picture(Markup *markup, const char *name, GBytes *file)
{
    if (!markup->pictures)
        markup->pictures = g_hash_table_new(g_str_hash, g_str_equal);
    g_hash_table_insert(markup->pictures, (void *)name, file);
}

static char *next_text(Markup *markup)
{
    char *text = markup->texts->str + markup->taken + 1;
    markup->taken += 1 + strlen(text);
    return text;
}

/* Moves text to the run, with values in place of their marks, up to a byte of `stops`. */
static const char *take_text(Markup *markup, const char *at, const char *stops)
{
    for (;; at++) {
        size_t length = strcspn(at, stops);
        append_bytes(markup->run, at, length);
        at += length;

        if (*at == TEXT_MARK[0]) {
            append_string(markup->run, next_text(markup));
        } else if (*at == NUMBER_MARK[0]) {
            char *number = next_text(markup);
            bool is_code = markup->in_listing || markup->style & DOC_MONO;
            append_string(markup->run, is_code ? g_strdelimit(number, ",", '.') : number);
        } else if (*at == DOC_MARK[0]) {
            const Doc *doc = g_queue_pop_head(&markup->docs);
            g_autofree char *text = doc ? doc_plain_text(doc) : g_strdup("");
            append_string(markup->run, text);
        } else {
            return at;
        }
    }
}

static void end_run(Markup *markup, Doc *into, DocType type)
{
    if (markup->run->len > 0)
        doc_add_node(into, type, markup->style, markup->run->str, (gssize)markup->run->len);
    g_string_truncate(markup->run, 0);
}

static void add_runs(Markup *markup, Doc *block, const char *text)
{
    const char *at = text;
    while (*(at = take_text(markup, at, "*`" MARKS))) {
        bool bold = at[0] == '*' && at[1] == '*' && !(markup->style & DOC_MONO);
        if (bold || *at == '`') {
            end_run(markup, block, DOC_TEXT);
            markup->style ^= bold ? DOC_BOLD : DOC_MONO;
        } else {
            g_string_append_c(markup->run, *at);
        }
        at += bold ? 2 : 1;
    }
    end_run(markup, block, DOC_TEXT);
}

static void add_block(Markup *markup, Doc *parent, DocType type, DocStyle style, const char *text)
{
    markup->style = DOC_PLAIN;
    add_runs(markup, doc_add(parent, type, style), text);
}

static bool continues(const Markup *markup, DocType type, DocStyle style)
{
    return markup->block && markup->block->type == type && markup->block->style == style;
}

static Doc *open_block(Markup *markup, DocType type, DocStyle style)
{
    if (!continues(markup, type, style))
        markup->block = doc_add(markup->parent, type, style);
    return markup->block;
}

/* Like strsep() at "|". A bar stays in the cell when it is written \| or is inside `code`. */
static char *cut_cell(char **rest)
{
    char *cell = *rest, *at = cell;
    bool in_code = false;
    for (; *(at += strcspn(at, "|`")); at++) {
        if (*at == '`') {
            in_code = !in_code && strchr(at + 1, '`');
        } else if (at > cell && at[-1] == '\\') {
            memmove(cell + 1, cell, at - 1 - cell); /* over the backslash */
            cell++;
        } else if (!in_code) {
            break;
        }
    }
    *rest = *at ? at + 1 : at;
    *at = '\0';
    return cell;
}

static void add_row(Markup *markup, char *line)
{
    Doc *table = open_block(markup, DOC_TABLE, DOC_PLAIN);
    if (table->last && g_str_has_prefix(line, "|-") && !line[strspn(line, "|- ")]) {
        table->last->style = DOC_HEADER;
        return;
    }
    Doc *row = doc_add(table, DOC_ROW, DOC_PLAIN);
    for (char *rest = line + 1; *rest;)
        add_block(markup, row, DOC_CELL, DOC_PLAIN, g_strstrip(cut_cell(&rest)));
}

static void add_paragraph_line(Markup *markup, DocStyle style, const char *text)
{
    if (continues(markup, DOC_PARAGRAPH, style))
        g_string_append_c(markup->run, ' ');
    else
        markup->style = DOC_PLAIN;
    add_runs(markup, open_block(markup, DOC_PARAGRAPH, style), text);
}

static void add_listing_line(Markup *markup, const char *line)
{
    if (g_str_equal(line, "```")) {
        g_string_truncate(markup->run, MAX(markup->run->len, 1) - 1); /* the last newline */
        markup->style = DOC_PLAIN;
        end_run(markup, markup->parent, DOC_CODE);
        markup->in_listing = false;
    } else {
        take_text(markup, line, MARKS);
        g_string_append_c(markup->run, '\n');
    }
}

/* Takes a line that is a block by itself, or that only ends the one before it. */
static bool add_lone_line(Markup *markup, const char *line)
{
    static const DocStyle headings[] = {DOC_TITLE, DOC_PLAIN, DOC_MINOR};
    size_t hashes = strspn(line, "#");

    if (hashes >= 1 && hashes <= G_N_ELEMENTS(headings) && line[hashes] == ' ') {
        add_block(markup, markup->parent, DOC_HEADING, headings[hashes - 1], line + hashes + 1);
    } else if (g_str_equal(line, DOC_MARK)) {
        const Doc *doc = g_queue_pop_head(&markup->docs);
        for (const Doc *child = doc ? doc->first : NULL; child; child = child->next)
            doc_add_copy(markup->parent, child);
    } else if (g_str_equal(line, "```")) {
        markup->in_listing = true;
    } else if (*line) {
        return false;
    }
    markup->block = NULL;
    return true;
}

/* The caption is a paragraph of its own, which is all that plain text shows of a picture. */
static bool add_picture_line(Markup *markup, const char *line)
{
    const char *text = line + strspn(line, " \t");
    const char *middle = g_str_has_prefix(text, "![") ? g_strrstr(text, "](") : NULL;
    if (!middle || !g_str_has_suffix(middle, ")"))
        return false;
    g_autofree char *caption = g_strndup(text + 2, middle - text - 2),
                    *name = g_strndup(middle + 2, strlen(middle) - 3);
    GBytes *file = g_hash_table_lookup(markup->pictures, g_strstrip(name));
    Figure *figure = file ? picture_figure(file) : NULL;
    if (!figure)
        return false;

    g_autoptr(Doc) below = doc_new();
    add_block(markup, below, DOC_PARAGRAPH, DOC_MINOR, caption);
    g_autofree char *description = doc_plain_text(below);
    Doc *group = doc_add(markup->parent, DOC_GROUP, DOC_TOGETHER);
    doc_add_figure(group, figure, description);
    if (*description)
        doc_add_copy(group, below->first);
    markup->block = NULL;
    return true;
}

static void add_line(Markup *markup, char *line)
{
    if (add_lone_line(markup, line) || (markup->pictures && add_picture_line(markup, line)))
        return;

    size_t digits = strspn(line, "0123456789");
    if (*line == '|')
        add_row(markup, line);
    else if (g_str_has_prefix(line, "- "))
        add_block(markup, open_block(markup, DOC_LIST, DOC_PLAIN), DOC_PARAGRAPH, DOC_PLAIN,
                  line + 2);
    else if (digits > 0 && g_str_has_prefix(line + digits, ". "))
        add_block(markup, open_block(markup, DOC_LIST, DOC_NUMBERED), DOC_PARAGRAPH, DOC_PLAIN,
                  line + digits + 2);
    else if (g_str_has_prefix(line, "> "))
        add_paragraph_line(markup, DOC_MINOR, line + 2);
    else
        add_paragraph_line(markup, DOC_PLAIN, line);
}

void markup_build(Markup *markup, Doc *parent)
{
    markup->parent = parent;
    for (char *rest = markup->source->str; rest;) {
        char *line = g_strchomp(strsep(&rest, "\n"));
        if (markup->in_listing)
            add_listing_line(markup, line);
        else
            add_line(markup, line);
    }
    if (markup->in_listing)
        add_listing_line(markup, "```");
}
