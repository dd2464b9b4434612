#include "document/doc_html.h"

#include "base/append.h"
#include "base/asset.h"
#include "base/escape.h"
#include "document/doc_table.h"
#include "document/figure_svg.h"
#include "document/picture.h"

enum {
    SHORT_OPTION_CHARACTERS = 32,
    BAND_VALUES = 8,
    BAND_CHARACTERS = 32, /* of the values in one row of a band: what a phone shows */
    ROOMY_BAND_CHARACTERS = 24,
    USUAL_TITLE_CHARACTERS = 7, /* a longer word takes its room from the values */
    PHONE_CHARACTERS = 34,      /* in a row of a table, with one for each gap */
    PAGE_BYTES = 16384,
};

static void append_run(GString *out, const Doc *run)
{
    if (run->style & DOC_BOLD)
        append_string(out, "<b>");
    if (run->style & DOC_MONO)
        append_string(out, "<code>");
    const char *text = run->text;
    for (const char *newline; (newline = strchr(text, '\n')); text = newline + 1) {
        escape_append_len(out, text, newline - text);
        append_string(out, "<br>");
    }
    escape_append(out, text);
    if (run->style & DOC_MONO)
        append_string(out, "</code>");
    if (run->style & DOC_BOLD)
        append_string(out, "</b>");
}

static void append_runs(GString *out, const char *open, const Doc *block, const char *close)
{
    append_string(out, open);
    for (const Doc *run = block ? block->first : NULL; run; run = run->next)
        append_run(out, run);
    append_string(out, close);
}

static void append_heading(GString *out, const Doc *heading)
{
    if (heading->style & DOC_TITLE)
        append_runs(out, "<h1>", heading, "</h1>\n");
    else if (heading->style & DOC_MINOR)
        append_runs(out, "<h3>", heading, "</h3>\n");
    else
        append_runs(out, "<h2>", heading, "</h2>\n");
}

static int longest_child(const Doc *first)
{
    int most = 0;
    for (const Doc *child = first; child; child = child->next) {
        int characters = doc_characters(child);
        most = MAX(most, characters);
    }
    return most;
}

static void append_list(GString *out, const Doc *list, bool of_options)
{
    bool numbered = list->style & DOC_NUMBERED;
    append_string(out, numbered ? "<ol" : "<ul");
    if (of_options && longest_child(list->first) <= SHORT_OPTION_CHARACTERS)
        append_string(out, " class=\"short\"");
    else if (list->style & DOC_MINOR)
        append_string(out, " class=\"minor\"");
    g_string_append_c(out, '>');
    DOC_FOREACH (item, list)
        append_runs(out, "<li>", item, "</li>");
    append_string(out, numbered ? "</ol>\n" : "</ul>\n");
}

/* `titles` is the row that names the cells where a phone sets them one below another; or NULL. */
static void append_row(GString *out, const Doc *row, int columns, const bool *numeric,
                       const Doc *titles)
{
    append_string(out, "<tr>");
    const Doc *cell = row->first;
    for (int i = 0; i < columns; i++, cell = cell ? cell->next : NULL) {
        append_string(out, row->style & DOC_HEADER ? "<th" : "<td");
        if (numeric[i])
            append_string(out, " class=\"number\"");
        const Doc *title = titles ? doc_row_cell(titles, i) : NULL;
        if (title) {
            append_string(out, " data-title=\"");
            DOC_FOREACH (run, title)
                escape_append(out, run->text);
            g_string_append_c(out, '"');
        }
        append_runs(out, ">", cell, row->style & DOC_HEADER ? "</th>" : "</td>");
    }
    append_string(out, "</tr>\n");
}

static void append_table(GString *out, const Doc *table, const HtmlHooks *hooks)
{
    int columns = doc_table_columns(table);
    g_autofree bool *numeric = doc_table_numeric_columns(table);
    bool broad = !(hooks && hooks->unstyled) &&
                 doc_table_least_characters(table) + columns > PHONE_CHARACTERS;
    append_string(out,
                  broad ? "<div class=\"table broad\"><table>" : "<div class=\"table\"><table>");
    const Doc *row = table->first, *titles = NULL;
    if (row && (row->style & DOC_HEADER)) {
        append_string(out, "<thead>");
        for (; row && (row->style & DOC_HEADER); row = row->next) {
            append_row(out, row, columns, numeric, NULL);
            titles = broad ? row : NULL;
        }
        append_string(out, "</thead>");
    }
    for (; row; row = row->next)
        append_row(out, row, columns, numeric, titles);
    append_string(out, "</table></div>\n");
}

static void append_band(GString *out, const Doc *table, int first, int count)
{
    append_string(out, "<table>");
    DOC_FOREACH (row, table) {
        append_runs(out, "<tr><th scope=\"row\">", row->first, "</th>");
        const Doc *cell = doc_row_cell(row, first);
        for (int i = 0; i < count; i++, cell = cell ? cell->next : NULL)
            append_runs(out, "<td>", cell, "</td>");
        append_string(out, "</tr>");
    }
    append_string(out, "</table>\n");
}

/* Bands fit a phone; where there is room, the style sheet sets them side by side. */
static void append_folded(GString *out, const Doc *table)
{
    int longest = 1, excess = 0;
    DOC_FOREACH (row, table) {
        int characters = longest_child(doc_row_cell(row, 1));
        int title = row->first ? doc_longest_word(row->first) : 0;
        longest = MAX(longest, characters);
        excess = MAX(excess, title - USUAL_TITLE_CHARACTERS);
    }
    int columns = doc_table_columns(table);
    int band = doc_table_band(table, MIN(BAND_VALUES, BAND_CHARACTERS / longest));
    append_string(out, band * longest + excess > ROOMY_BAND_CHARACTERS
                           ? "<div class=\"folded dense\">"
                           : "<div class=\"folded\">");
    for (int first = 1; first < MAX(columns, 2); first += band)
        append_band(out, table, first, MIN(band, columns - first));
    append_string(out, "</div>\n");
}

static void append_field(GString *out, const Doc *field, const HtmlHooks *hooks)
{
    append_string(out, "<div class=\"field\"><b class=\"label\">");
    escape_append(out, field->text);
    append_string(out, "</b>\n");
    DOC_FOREACH (child, field) {
        if (child->type == DOC_LIST)
            append_list(out, child, true);
        else
            doc_append_html(out, child, hooks);
    }
    append_string(out, field->style & DOC_ROOM ? "<div class=\"answer essay\">"
                                               : "<div class=\"answer\">");
    append_string(out, "</div></div>\n");
}

static void append_group(GString *out, const Doc *group, const HtmlHooks *hooks)
{
    bool marked = group->style & (DOC_TOGETHER | DOC_NEW_PAGE | DOC_BOXED);
    if (marked) {
        append_string(out, "<div class=\"");
        append_string(out, group->style & DOC_TOGETHER ? "together " : "");
        append_string(out, group->style & DOC_NEW_PAGE ? "new-page " : "");
        append_string(out, group->style & DOC_BOXED ? "boxed " : "");
        append_string(g_string_truncate(out, out->len - 1), "\">\n");
    }
    DOC_FOREACH (child, group)
        doc_append_html(out, child, hooks);
    if (marked)
        append_string(out, "</div>\n");
}

static void append_picture(GString *out, const Doc *doc)
{
    static const double PIXELS_PER_POINT = 96.0 / 72;
    GBytes *file = doc->figure->picture;
    g_autofree char *base64 = picture_base64(file);
    g_string_append_printf(out, "<img src=\"data:image/%s;base64,%s\" width=\"%.0f\" alt=\"",
                           picture_format(file), base64, doc->figure->width * PIXELS_PER_POINT);
    escape_append(out, doc->text);
    append_string(out, "\">");
}

static void append_drawing(GString *out, const char *open, const Figure *figure,
                           const char *description)
{
    append_string(out, open);
    figure_append_svg(out, figure, description);
    if (figure->legend) {
        append_string(out, "<p class=\"minor\">");
        escape_append(out, figure->legend);
        append_string(out, "</p>");
    }
    append_string(out, "</div>");
}

static void append_figure(GString *out, const Doc *doc)
{
    const Figure *figure = doc->figure;
    append_string(out, figure->phone ? "<figure class=\"drawn\">" : "<figure>");
    if (figure->picture) {
        append_picture(out, doc);
    } else if (figure->phone) {
        append_drawing(out, "<div class=\"for-laptop\">", figure->laptop, doc->text);
        append_drawing(out, "<div class=\"for-phone\">", figure->phone, doc->text);
    } else {
        figure_append_svg(out, figure, doc->text);
    }
    append_string(out, "</figure>\n");
}

void doc_append_html(GString *out, const Doc *doc, const HtmlHooks *hooks)
{
    switch (doc->type) {
    case DOC_GROUP:
        append_group(out, doc, hooks);
        break;
    case DOC_HEADING:
        append_heading(out, doc);
        break;
    case DOC_PARAGRAPH:
        append_runs(out, doc->style & DOC_MINOR ? "<p class=\"minor\">" : "<p>", doc, "</p>\n");
        break;
    case DOC_LIST:
        append_list(out, doc, false);
        break;
    case DOC_CODE:
        append_string(out, "<pre><code>");
        escape_append(out, doc->text);
        append_string(out, "</code></pre>\n");
        break;
    case DOC_TABLE:
        if (doc->style & DOC_FOLDED)
            append_folded(out, doc);
        else
            append_table(out, doc, hooks);
        break;
    case DOC_ROW:
    case DOC_CELL:
        append_runs(out, "", doc, "");
        break;
    case DOC_FIGURE:
        if (hooks && hooks->figure)
            hooks->figure(out, doc, hooks->data);
        else
            append_figure(out, doc);
        break;
    case DOC_FIELD:
        if (hooks && hooks->field)
            hooks->field(out, doc, hooks->data);
        else
            append_field(out, doc, hooks);
        break;
    case DOC_TEXT:
        append_run(out, doc);
        break;
    }
}

void doc_start_html(GString *out, const char *title, Language language)
{
    append_string(out, "<!DOCTYPE html>\n<html lang=\"");
    append_string(out, language_code(language));
    append_string(out, "\">\n<head>\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
                       "content=\"width=device-width, initial-scale=1\">\n<title>");
    escape_append(out, title);
    append_string(out, "</title>\n<style>\n");
    append_string(out, asset_text("document.css"));
    append_string(out, asset_text("fit.css"));
    append_string(out, "</style>\n");
}

char *doc_to_html(const Doc *doc, const char *title, Language language)
{
    GString *out = g_string_sized_new(PAGE_BYTES);
    doc_start_html(out, title, language);
    append_string(out, "</head>\n<body>\n");
    doc_append_html(out, doc, NULL);
    append_string(out, "</body>\n</html>\n");
    return g_string_free(out, FALSE);
}
