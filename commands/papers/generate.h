/* Issues papers to a class list, or shows what that would do. */
#pragma once

#include "commands/outcome.h"
#include "generator/issue.h"

typedef struct {
    const char *dir;
    const char *roster;   /* its path; NULL makes the files again from the record */
    GBytes *roster_bytes; /* its content, when `roster` is only a name; else NULL */
    const char *encoding; /* of the roster; NULL to guess */
    const char *formats;  /* "pdf,html"; NULL for all */
    bool dry_run;         /* the same result and warnings, but nothing is issued or written */
    bool numbered;        /* issues the variants with no class list */
} GenerateRequest;

typedef struct {
    const Student *was, *now;
} Correction;

/* The lists are of Student. Whatever was odd in the list is a warning. */
typedef struct {
    GPtrArray *listed;    /* the class list as it was read; empty without one */
    GPtrArray *newcomers; /* those of `listed` who get a paper now */
    GArray *corrections;  /* of Correction */
    GPtrArray *students;  /* all who are enrolled afterwards */
    IssueCounts counts;

    GPtrArray *everyone; /* `students` and the withdrawn */
    GPtrArray *before;   /* the same, as the record had them */
} GenerateResult;

GenerateResult *command_generate(const GenerateRequest *request, Outcome *outcome, GError **error);
void generate_result_free(GenerateResult *result);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(GenerateResult, generate_result_free)

/* Reads the request's roster and gives its newcomers papers, as issue_papers() does. Returns its
 * students. */
GPtrArray *command_admit_roster(Exam *exam, const GenerateRequest *request, PaperWriter *writer,
                                IssueCounts *counts, GPtrArray *warnings, GError **error);
