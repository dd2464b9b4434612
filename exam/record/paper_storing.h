/* Putting papers into the record, one or many. exam/record/record.h loads them. */
#pragma once

#include "exam/record/record.h"

void record_add_paper(Record *record, const Paper *paper);

/* In the place of the paper that has its code. */
void record_overwrite_paper(Record *record, const Paper *paper);

/* The one part of a task that can change without a reissue. */
void record_update_keys(Record *record, const char *code, const Task *task);

/* A paper turned into rows. Threads can do this side by side and leave only the storing to one. */
typedef struct PackedPaper PackedPaper;
PackedPaper *packed_paper_new(const Paper *paper);
void packed_paper_free(PackedPaper *packed);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PackedPaper, packed_paper_free)

/* It remembers where the texts that papers share were put, so it serves one transaction. */
typedef struct PaperStorer PaperStorer;
PaperStorer *paper_storer_new(Record *record);
void paper_storer_add(PaperStorer *storer, const PackedPaper *packed);
void paper_storer_free(PaperStorer *storer);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperStorer, paper_storer_free)
