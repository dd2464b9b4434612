#include "document/doc.h"

#include "base/append.h"
#include "document/figure.h"

static Doc *node_new(DocType type, DocStyle style, const char *text, size_t length)
{
    Doc *doc = g_malloc(MAX(sizeof(Doc), offsetof(Doc, text) + length + 1));
    *doc = (Doc){.type = type, .style = style};
    memcpy(doc->text, text, length);
    doc->text[length] = '\0';
    return doc;
}

Doc *doc_new(void)
{
    return node_new(DOC_GROUP, DOC_PLAIN, "", 0);
}

static bool is_shared(Doc *first)
{
    return first && g_atomic_int_get(&first->sharers) > 0;
}

/* Of the parents that share them, the last to let go frees them. */
static void release_children(Doc *first)
{
    if (is_shared(first) && g_atomic_int_add(&first->sharers, -1) > 0)
        return;
    for (Doc *child = first, *next; child; child = next) {
        next = child->next;
        doc_free(child);
    }
}

void doc_free(Doc *doc)
{
    if (!doc)
        return;
    release_children(doc->first);
    if (doc->figure)
        figure_unref(doc->figure);
    g_free(doc);
}

static void stop_sharing(Doc *parent)
{
    Doc *shared = parent->first;
    parent->first = parent->last = NULL;
    for (const Doc *child = shared; child; child = child->next)
        doc_add_copy(parent, child);
    release_children(shared);
}

Doc *doc_adopt(Doc *parent, Doc *taken)
{
    if (is_shared(parent->first))
        stop_sharing(parent);
    if (parent->last)
        parent->last->next = taken;
    else
        parent->first = taken;
    parent->last = taken;
    return taken;
}

Doc *doc_add_node(Doc *parent, DocType type, DocStyle style, const char *text, gssize length)
{
    return doc_adopt(parent,
                     node_new(type, style, text, length < 0 ? strlen(text) : (size_t)length));
}

Doc *doc_add(Doc *parent, DocType type, DocStyle style)
{
    return doc_add_node(parent, type, style, "", 0);
}

Doc *doc_add_text(Doc *parent, DocType type, const char *text)
{
    Doc *block = doc_add(parent, type, DOC_PLAIN);
    doc_add_node(block, DOC_TEXT, DOC_PLAIN, text, -1);
    return block;
}

Doc *doc_add_number(Doc *row, gint64 number)
{
    char room[INTEGER_BYTES];
    return doc_add_text(row, DOC_CELL, integer_text(number, room));
}

Doc *doc_add_figure(Doc *parent, Figure *taken, const char *description)
{
    Doc *doc = doc_add_node(parent, DOC_FIGURE, DOC_PLAIN, description, -1);
    doc->figure = taken;
    return doc;
}

Doc *doc_add_copy(Doc *parent, const Doc *doc)
{
    Doc *copy = doc_add_node(parent, doc->type, doc->style, doc->text, -1);
    if (doc->figure)
        copy->figure = figure_ref(doc->figure);
    if (doc->first)
        g_atomic_int_inc(&doc->first->sharers);
    copy->first = doc->first;
    copy->last = doc->last;
    return copy;
}

static void append_runs(GString *out, const Doc *doc)
{
    if (doc->type == DOC_TEXT)
        g_string_append(out, doc->text);
    DOC_FOREACH (child, doc)
        append_runs(out, child);
}

char *doc_plain_text(const Doc *doc)
{
    GString *out = g_string_new(NULL);
    append_runs(out, doc);
    return g_string_free(out, FALSE);
}
