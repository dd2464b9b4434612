#include "document/pdf/page_layout_doc.h"

#include <math.h>

#include "document/figure.h"
#include "document/pdf/page_layout_table.h"

#define TITLE_SIZE 15.0
#define SECTION_SIZE 11.5
#define BODY_SIZE 9.5
#define SMALL_SIZE 8.5
#define SMALL_GREY 0.25

#define PARAGRAPH_GAP 5.0
#define BLOCK_GAP 7.0
#define SECTION_GAP 15.0
#define ITEM_GAP 1.5
#define MARKER_GAP 4.0
#define OPTION_GAP 14.0
#define INSET 7.0 /* from a frame or the edge of a shade to the text */
#define LABEL_WIDTH 28.0
#define ANSWER_WIDTH 130.0
#define ANSWER_HEIGHT 21.0
#define SHORT_BLOCK_SHARE 0.3 /* of a page: a listing up to it is not split */

static void narrow(Galley *galley, double left, double right)
{
    galley->left += left;
    galley->width -= left + right;
}

static int add_runs(Galley *galley, const Doc *block, double size, DocStyle style, double grey)
{
    TextSpec spec = {size, style, fmax(galley->width, size)};
    const TextBlock *text = typeset_runs(galley->typesetter, block, spec);
    int first = galley_add_text(galley, text, galley->left, grey);
    for (int i = 0; block && (block->style & DOC_CENTRED) && i < text->line_count; i++)
        g_array_index(galley_strip(galley, first + i)->marks, Mark, 0).x +=
            (galley->width - text->lines[i].width) / 2;
    return first;
}

static int add_body_text(Galley *galley, const Doc *block, bool small)
{
    return add_runs(galley, block, small ? SMALL_SIZE : BODY_SIZE, DOC_PLAIN,
                    small ? SMALL_GREY : 0);
}

static void add_rule(Galley *galley, double above)
{
    Strip *strip = galley_add_strip(galley, above);
    strip_put_box(strip, MARK_RULE, galley->left, above, galley->width, 0);
}

static void add_heading(Galley *galley, const Doc *heading)
{
    bool title = heading->style & DOC_TITLE, minor = heading->style & DOC_MINOR;
    galley_space(galley, minor ? BLOCK_GAP + 2 : SECTION_GAP);
    double size = title ? TITLE_SIZE : minor ? BODY_SIZE : SECTION_SIZE;
    int first = add_runs(galley, heading, size, DOC_BOLD, 0);
    if (!title && !minor)
        add_rule(galley, 1.5);
    for (int i = first + 1; i < galley_length(galley); i++)
        galley_strip(galley, i)->hold += HOLD_TIGHT;
    galley_space(galley, PARAGRAPH_GAP);
    galley->next.hold += HOLD_TIGHT;
}

static void add_paragraph(Galley *galley, const Doc *paragraph)
{
    galley_space(galley, PARAGRAPH_GAP);
    add_body_text(galley, paragraph, paragraph->style & DOC_MINOR);
    galley_space(galley, PARAGRAPH_GAP);
    /* A sentence that ends in a colon belongs with what it announces. */
    if (paragraph->last && g_str_has_suffix(paragraph->last->text, ":"))
        galley->next.hold += HOLD_TOGETHER;
}

static const TextLine *marker(Galley *galley, const Doc *list, int number)
{
    char text[16] = "•";
    if (list->style & DOC_NUMBERED)
        g_snprintf(text, sizeof text, "%d)", number);
    TextSpec spec = {list->style & DOC_MINOR ? SMALL_SIZE : BODY_SIZE};
    return typeset_text(galley->typesetter, text, spec)->lines;
}

static int count_children(const Doc *doc)
{
    int count = 0;
    DOC_FOREACH (child, doc)
        count++;
    return count;
}

static double marker_width(Galley *galley, const Doc *list)
{
    return marker(galley, list, count_children(list))->width + MARKER_GAP;
}

static void add_list(Galley *galley, const Doc *list)
{
    bool small = list->style & DOC_MINOR;
    double indent = marker_width(galley, list);
    int number = 0;
    narrow(galley, indent, 0);
    DOC_FOREACH (item, list) {
        Strip *strip = galley_strip(galley, add_body_text(galley, item, small));
        strip_put_lead(strip, marker(galley, list, ++number), galley->left - indent,
                       small ? SMALL_GREY : 0);
        galley_space(galley, ITEM_GAP);
    }
    narrow(galley, -indent, 0);
}

static const TextBlock *set_option(Galley *galley, const Doc *item)
{
    return typeset_runs(galley->typesetter, item, (TextSpec){BODY_SIZE});
}

/* Fills in the widths of so many columns of options, and tells whether they fit. */
static bool options_fit(Galley *galley, const Doc *list, int columns, double *widths)
{
    double indent = marker_width(galley, list), total = -OPTION_GAP;
    memset(widths, 0, columns * sizeof *widths);
    int index = 0;
    DOC_FOREACH (item, list) {
        const TextBlock *text = set_option(galley, item);
        if (text->line_count > 1)
            return false;
        double *width = &widths[index++ % columns];
        *width = fmax(*width, indent + text->width + OPTION_GAP);
    }
    for (int i = 0; i < columns; i++)
        total += widths[i];
    return total <= galley->width;
}

static void add_option_rows(Galley *galley, const Doc *list, int columns, const double *widths)
{
    double indent = marker_width(galley, list), x = 0;
    Strip *strip = NULL;
    int index = 0;
    DOC_FOREACH (item, list) {
        if (!strip || index % columns == 0) {
            strip = galley_add_strip(galley, BODY_SIZE * GALLEY_LEADING);
            galley_space(galley, ITEM_GAP);
            x = galley->left;
        }
        strip_put_text(strip, marker(galley, list, index + 1), x, 0, 0);
        strip_put_text(strip, set_option(galley, item)->lines, x + indent, 0, 0);
        x += widths[index++ % columns];
    }
}

/* In as few rows as they fit in, evenly filled. */
static void add_options(Galley *galley, const Doc *list)
{
    int count = count_children(list);
    g_autofree double *widths = g_new(double, count);
    galley_space(galley, 3);
    for (int rows = 1; rows < count; rows++) {
        int columns = (count + rows - 1) / rows;
        if (options_fit(galley, list, columns, widths)) {
            add_option_rows(galley, list, columns, widths);
            return;
        }
    }
    add_list(galley, list);
}

static void put_answer_box(Strip *strip, double x, double y)
{
    strip_put_box(strip, MARK_RULE, x, y, ANSWER_WIDTH, 0);
    strip_put_box(strip, MARK_RULE, x, y + ANSWER_HEIGHT, ANSWER_WIDTH, 0);
    strip_put_box(strip, MARK_RULE, x, y, 0, ANSWER_HEIGHT);
    strip_put_box(strip, MARK_RULE, x + ANSWER_WIDTH, y, 0, ANSWER_HEIGHT);
}

/* The label, the prompt and the box stand side by side. */
static void add_prompt(Galley *galley, const Doc *prompt, const TextLine *label, double indent)
{
    const double line_height = BODY_SIZE * GALLEY_LEADING;
    const double overhang = (ANSWER_HEIGHT - line_height) / 2;
    galley_add_strip(galley, overhang);
    galley->next.hold += HOLD_TIGHT;

    narrow(galley, 0, ANSWER_WIDTH + INSET);
    int first = add_body_text(galley, prompt, false);
    narrow(galley, 0, -(ANSWER_WIDTH + INSET));

    Strip *strip = galley_strip(galley, first);
    strip_put_lead(strip, label, galley->left - indent, 0);
    put_answer_box(strip, galley->left + galley->width - ANSWER_WIDTH, -overhang);
    if (galley_length(galley) == first + 1)
        strip->height += overhang;
}

static void add_field(Galley *galley, const Doc *field)
{
    const TextLine *label =
        typeset_text(galley->typesetter, field->text, (TextSpec){BODY_SIZE, DOC_BOLD})->lines;
    const Doc *prompt = field->first && field->first->type == DOC_PARAGRAPH ? field->first : NULL;
    double indent = fmax(LABEL_WIDTH, label->width + MARKER_GAP);
    int first = galley_length(galley);

    galley_space(galley, PARAGRAPH_GAP);
    narrow(galley, indent, 0);
    add_prompt(galley, prompt, label, indent);
    DOC_FOREACH (child, field)
        if (child != prompt)
            (child->type == DOC_LIST ? add_options : galley_add_doc)(galley, child);
    narrow(galley, -indent, 0);
    galley_hold(galley, first, 1);
    galley_space(galley, PARAGRAPH_GAP);
}

static void add_listing(Galley *galley, const Doc *code)
{
    TextSpec spec = {SMALL_SIZE, DOC_MONO, fmax(galley->width - 2 * INSET, SMALL_SIZE)};
    int first = galley_length(galley);
    galley_add_strip(galley, INSET / 2);
    galley->next.hold += HOLD_TIGHT;
    galley_add_text(galley, typeset_text(galley->typesetter, code->text, spec),
                    galley->left + INSET, 0);
    galley_add_strip(galley, INSET / 2)->hold += HOLD_TIGHT;
    for (int i = first; i < galley_length(galley); i++) {
        Strip *strip = galley_strip(galley, i);
        strip_put_box(strip, MARK_SHADE, galley->left, 0, galley->width, strip->height);
    }
    galley_hold(galley, first, SHORT_BLOCK_SHARE);
}

static void add_figure(Galley *galley, const Doc *doc)
{
    const Figure *figure = doc->figure;
    if (figure->width <= 0 || figure->height <= 0 || galley->width <= 0)
        return;
    /* Room is left for a heading above it. */
    double scale = fmin(1, fmin(galley->width / figure->width,
                                (galley->page_height - 4 * SECTION_GAP) / figure->height));
    Mark mark = {MARK_FIGURE,           galley->left,           0,
                 figure->width * scale, figure->height * scale, .figure = figure};
    g_array_append_val(galley_add_strip(galley, mark.height)->marks, mark);
}

static void add_children(Galley *galley, const Doc *group)
{
    DOC_FOREACH (child, group)
        galley_add_doc(galley, child);
}

static void add_boxed(Galley *galley, const Doc *group)
{
    int first = galley_length(galley);
    add_rule(galley, 0);
    galley->next.hold += HOLD_TIGHT;
    narrow(galley, INSET, INSET);
    add_children(galley, group);
    narrow(galley, -INSET, -INSET);
    galley->next.hold += HOLD_TIGHT;
    add_rule(galley, 0);
    galley_strip(galley, first + 1)->gap = PARAGRAPH_GAP;

    for (int i = first + 1; i < galley_length(galley); i++) {
        Strip *strip = galley_strip(galley, i);
        for (int side = 0; side < 2; side++)
            strip_put_box(strip, MARK_RULE, galley->left + side * galley->width, -strip->gap, 0,
                          strip->gap + strip->height);
    }
    galley_hold(galley, first, SHORT_BLOCK_SHARE);
}

static void add_spaced(Galley *galley, const Doc *doc, double gap,
                       void (*add)(Galley *, const Doc *))
{
    galley_space(galley, gap);
    add(galley, doc);
    galley_space(galley, gap);
}

static void add_group(Galley *galley, const Doc *group)
{
    if (!group->first)
        return;
    int first = galley_length(galley);
    if (group->style & DOC_NEW_PAGE)
        galley->next.new_page = true;
    if (group->style & DOC_BOXED)
        add_spaced(galley, group, BLOCK_GAP, add_boxed);
    else
        add_children(galley, group);
    if (group->style & DOC_TOGETHER)
        galley_hold(galley, first, 1);
}

void galley_add_doc(Galley *galley, const Doc *doc)
{
    switch (doc->type) {
    case DOC_GROUP:
        add_group(galley, doc);
        break;
    case DOC_HEADING:
        add_heading(galley, doc);
        break;
    case DOC_LIST:
        add_spaced(galley, doc, PARAGRAPH_GAP, add_list);
        break;
    case DOC_CODE:
        add_spaced(galley, doc, BLOCK_GAP, add_listing);
        break;
    case DOC_TABLE:
        add_spaced(galley, doc, BLOCK_GAP, galley_add_table);
        break;
    case DOC_FIGURE:
        add_spaced(galley, doc, BLOCK_GAP, add_figure);
        break;
    case DOC_FIELD:
        add_field(galley, doc);
        break;
    default:
        add_paragraph(galley, doc);
    }
}
