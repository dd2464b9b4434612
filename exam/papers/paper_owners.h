/* The exam's papers, each with the student whose own it is. */
#pragma once

#include "exam/exam.h"

typedef struct {
    const char *code;
    int variant;
    const Student *owner; /* NULL for a paper that a variant's students share */
} Holding;

typedef struct {
    GArray *papers;      /* of Holding, in the order of their issue */
    GPtrArray *students; /* in the record's order */
    GStringChunk *codes;
} PaperOwners;

PaperOwners *paper_owners_load(Exam *exam);
void paper_owners_free(PaperOwners *paper_owners);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PaperOwners, paper_owners_free)

/* "<folder>/<the paper's file stem>.<extension>" */
char *holding_path(const Holding *holding, const char *folder, const char *extension);

/* A text that changes whenever something printed about the paper's owner does. */
char *holding_source(const Holding *holding, const Exam *exam);
