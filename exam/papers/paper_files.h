/* A file for each paper in each of several formats, such as the papers or their solutions. */
#pragma once

#include "document/pdf/page_store.h"
#include "exam/papers/paper_owners.h"
#include "exam/papers/render.h"

typedef struct {
    const char *folder; /* in the exam's */
    const char *progress;
    PaperParts parts;   /* with PAPER_KEYS, a file is written again when the answers change */
    bool is_handed_out; /* it shows what exam/papers/paper_look.h adds, and changes with that */

    /* What the file holds, as PDF, HTML or text. */
    Doc *(*document)(const Paper *paper, const Student *owner, const Wording *wording,
                     GError **error);
    /* Writes the XLSX file; NULL when there is none. */
    bool (*workbook)(const char *path, const Paper *paper, const Student *owner,
                     const Wording *wording, GError **error);
    /* What the DOCX file holds; NULL when there is none. */
    Doc *(*worksheet)(const Paper *paper, const Student *owner, const Wording *wording);
} PaperFiles;

/* The formats in which the exam has had such files written to `folder`. */
Formats paper_files_written(const char *folder, Exam *exam);

/* Brings the files up to date. The pages of each PDF that has an owner are left in `drawn`, if
 * there is one, under owned_paper_source(). */
typedef struct PaperWriter PaperWriter;
PaperWriter *paper_writer_new(const PaperFiles *files, Exam *exam, Formats formats,
                              PageStore *drawn);
void paper_writer_free(PaperWriter *writer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperWriter, paper_writer_free)

/* Writes a paper that is being issued, which saves loading it again. The paper gets its look, so
 * pack it for the record first. Threads may call it. */
bool paper_writer_add(PaperWriter *writer, Paper *paper, const Student *owner, GError **error);

/* Writes the other papers' files that are missing or out of date, on every core. */
bool paper_writer_finish(PaperWriter *writer, const PaperOwners *paper_owners, GError **error);

/* By each paper's code, an array of the paths of its files that are there and up to date. */
GHashTable *paper_files_current(const PaperFiles *files, Exam *exam,
                                const PaperOwners *paper_owners);

/* One such file at any path, which the exam does not keep track of. Threads may call it. */
bool paper_files_write_one(const PaperFiles *files, Exam *exam, const OwnedPaper *owned,
                           Format format, const char *path, GError **error);
