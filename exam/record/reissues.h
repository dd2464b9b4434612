/* Papers that were corrected after their issue.
 *
 * New wording is written over the paper, and what it said before is kept for appeals. New numbers
 * make a new paper with a new code, which replaces the old one: that stays in the record, is left
 * out of record_paper_codes() and record_list_papers(), and marks the works written for it. */
#pragma once

#include "exam/record/record.h"

/* Stores `paper` over the one of the same code, which has read as `was` until now. */
void record_reword(Record *record, const char *code, const Doc *was, const Paper *paper);

/* It serves this module, and stands in record_papers.c. */
Doc *record_restore_doc(Record *record, const char *stored);

/* Gives the students of `old` the paper `code`, which is in the record already. `tasks` is an array
 * of the numbers of those that were drawn again. What was decided about the others carries over. */
void record_replace_paper(Record *record, const char *old, const char *code, const json_t *tasks);

/* The code of the paper that stands in the place of this one today, which may be the same. */
char *record_current_code(Record *record, const char *code);

/* Grows whenever the paper is reworded. */
gint64 record_wording_revision(Record *record, const char *code);

typedef struct {
    gint64 until;
    Doc *text;
} FormerWording;

/* An array of FormerWording, from the first. */
GArray *record_former_wordings(Record *record, const char *code);

typedef struct {
    char *old, *code;
    gint64 time;
    gint64 last_work; /* the last that the record held at the time */
    json_t *tasks;
} Replacement;

/* Threads may share them. */
typedef struct Replacements Replacements;
Replacements *replacements_load(Record *record);
Replacements *replacements_load_for(Record *record, const char *code); /* that led to one paper */
void replacements_free(Replacements *replacements);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Replacements, replacements_free)

/* The one that brought the paper in, and the one that retired it; NULL when there is none. */
const Replacement *replacement_before(const Replacements *replacements, const char *code);
const Replacement *replacement_after(const Replacements *replacements, const char *code);

/* The code of the paper that stands in the place of this one today. */
const char *replacements_last(const Replacements *replacements, const char *code);

/* Goes back through the replacements that led to the paper `current`. */
#define REPLACEMENTS_FOREACH(each, replacements, current)                                          \
    for (const Replacement *(each) = replacement_before(replacements, current); (each);            \
         (each) = replacement_before(replacements, (each)->old))

/* `current` or the paper before it that has the code `stated`, as it was typed; else NULL. */
const char *replacements_find(const Replacements *replacements, const char *current,
                              const char *stated);

/* The paper that stood in the place of `current` when a work came. `written` is when its file was
 * last changed, or 0. */
const char *replacements_at(const Replacements *replacements, const char *current, gint64 work,
                            gint64 written);
