/* Everything under papers/. It is made from the record, without the keys. */
#pragma once

#include "exam/papers/paper_files.h"

#define PAPERS_NUMBERED_FILE "papers/print/variants.pdf"

/* Brings up to date, in `formats`: each paper, its answer form, a PDF for each group to print, and
 * the list of who has which variant. The last two leave out the withdrawn. Numbered variants
 * have one file to print, and no list. Stale files are written again whatever their format. */
bool papers_write(Exam *exam, Formats formats, GError **error);

/* The same for the formats that the exam has beside `done`, so that none keeps a former name. */
bool papers_write_others(Exam *exam, Formats done, GError **error);

/* papers_write() in two steps, between which papers that are being issued can be given to `writer`.
 */
typedef struct {
    Exam *exam;
    Formats formats;
    PageStore *drawn;
    PaperWriter *writer;
} PapersUpdate;

PapersUpdate *papers_update_new(Exam *exam, Formats formats);
bool papers_update_finish(PapersUpdate *update, GError **error);
void papers_update_free(PapersUpdate *update);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PapersUpdate, papers_update_free)

/* Whether the files show points, a scale or a heading that exam.ini no longer has. */
bool papers_are_stale(Exam *exam);

/* See paper_files_current(). */
GHashTable *papers_current_files(Exam *exam, const PaperOwners *paper_owners);

/* Only the files to print and the list; the PDFs only in an exam that has had them. */
bool papers_update_lists(Exam *exam, GError **error);

/* The formats that the papers have been written in; when there are none, a PDF and a form. */
Formats papers_formats(Exam *exam);

/* A paper's file as it would be written now, in memory. Threads may call it. */
GBytes *papers_make_one(Exam *exam, const OwnedPaper *owned, Format format, GError **error);
