/* A document: one neutral tree that the text, HTML, PDF and DOCX writers all read.
 * Text in it is plain text; only a writer escapes. */
#pragma once

#include <glib.h>
#include <stdbool.h>

typedef struct Figure Figure;

typedef enum {
    DOC_GROUP,     /* blocks */
    DOC_HEADING,   /* runs of text */
    DOC_PARAGRAPH, /* runs of text */
    DOC_LIST,      /* a paragraph for each item */
    DOC_CODE,      /* `text` is a listing */
    DOC_TABLE,     /* rows */
    DOC_ROW,       /* cells */
    DOC_CELL,      /* runs of text */
    DOC_FIGURE,    /* `figure`; `text` describes it for those who cannot see it */
    DOC_FIELD,     /* `text` is an answer's label; a paragraph that asks, then a list of options if
                      there are any. The writer adds the place for the answer. */
    DOC_TEXT,      /* a run; a newline in `text` breaks the line */
} DocType;

/* Stored with issued papers: add to the end, and never renumber. */
typedef enum {
    DOC_PLAIN = 0,
    DOC_BOLD = 1 << 0,     /* a run */
    DOC_MONO = 1 << 1,     /* a run */
    DOC_TITLE = 1 << 2,    /* a heading: the document's own, above those of its sections */
    DOC_MINOR = 1 << 3,    /* a heading inside a section; a paragraph or list in small print */
    DOC_NUMBERED = 1 << 4, /* a list */
    DOC_HEADER = 1 << 5,   /* a row of column titles */
    DOC_FOLDED = 1 << 6,   /* a table of a few long rows, each led by its title: a writer cuts it
                              into bands that fit the page, and repeats the titles in each */
    DOC_TOGETHER = 1 << 7, /* a group that stays on one page if it can */
    DOC_NEW_PAGE = 1 << 8, /* a group that starts a page */
    DOC_BOXED = 1 << 9,    /* a group set off by a frame */
    DOC_CENTRED = 1 << 10, /* a heading or a paragraph, in a PDF */
    DOC_WIDE = 1 << 11,    /* a table set as a form in a PDF: small, across the page */
    DOC_ROOM = 1 << 12,    /* a paragraph that leads some empty lines to type in, in a DOCX */
    DOC_TITLED = 1 << 13,  /* a field of one line, such as a name, in a DOCX: its paragraph is a
                              title that stands before the place, and its `text` is not shown */
} DocStyle;

typedef struct Doc Doc;
struct Doc {
    DocType type;
    DocStyle style;
    Doc *first, *last; /* children */
    Doc *next;
    Figure *figure;
    int sharers; /* in a first child: how many more parents have these children; atomic */
    char text[];
};

#define DOC_FOREACH(child, parent)                                                                 \
    for (const Doc *(child) = (parent)->first; (child); (child) = (child)->next)

Doc *doc_new(void); /* an empty group */
void doc_free(Doc *doc);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Doc, doc_free)

/* Each of these adds a last child to `parent`, which owns it, and returns the child. */
Doc *doc_add(Doc *parent, DocType type, DocStyle style);
Doc *doc_add_node(Doc *parent, DocType type, DocStyle style, const char *text, gssize length);
/* A heading, paragraph or cell that holds one plain run. */
Doc *doc_add_text(Doc *parent, DocType type, const char *text);
Doc *doc_add_number(Doc *row, gint64 number); /* a cell */
Doc *doc_add_figure(Doc *parent, Figure *taken, const char *description);
Doc *doc_adopt(Doc *parent, Doc *taken);

/* A copy shares all below it with the original, and either may be freed first, by any thread.
 * Adding a child to one leaves the other as it was; the nodes below are no longer to be changed. */
Doc *doc_add_copy(Doc *parent, const Doc *doc);

/* The runs below `doc`, joined. */
char *doc_plain_text(const Doc *doc);
