/* The exam's papers, each with the student whose own it is. */
#pragma once

#include "exam/exam.h"

typedef struct {
    const char *code;
    int variant;
    const Student *owner; /* NULL for a paper that a variant's students share */
    bool is_new;          /* it is being issued, so the record has nothing to say of it */
} OwnedPaper;

typedef struct {
    GArray *papers;      /* of OwnedPaper, in the order of their issue */
    GPtrArray *students; /* in the record's order */
    GStringChunk *codes;
} PaperOwners;

PaperOwners *paper_owners_load(Exam *exam);
void paper_owners_free(PaperOwners *paper_owners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperOwners, paper_owners_free)

/* "<folder>/<the paper's file stem>.<extension>" */
char *owned_paper_path(const OwnedPaper *owned, const char *folder, const char *extension);

/* A text that changes whenever something printed about the paper's owner does. */
char *owned_paper_source(const OwnedPaper *owned, const Exam *exam);
