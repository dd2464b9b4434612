/* Everything under key/. It is made from the record. */
#pragma once

#include "exam/papers/paper_owners.h"
#include "exam/papers/render.h"
#include "solver/solve.h"

/* Brings up to date key.xlsx, and in `formats` the worked solutions and the GPU's report. */
bool key_files_write(Exam *exam, const SolveReport *report, Formats formats, GError **error);

/* Those in which solutions have been written. */
Formats key_files_formats(Exam *exam);

/* Whether none is lost, and key.xlsx holds today's papers, owners and evidence. */
bool key_files_are_current(Exam *exam, const PaperOwners *paper_owners);

/* Whether it was written for other papers or answers. A copied or an edited file is not. */
bool key_files_are_outdated(Exam *exam, const PaperOwners *paper_owners);

/* key.xlsx: the answers of every paper, the same beside the GPU's, and the GPU `runs`. */
bool key_workbook_write(const char *path, Exam *exam, const PaperOwners *paper_owners,
                        const json_t *runs, GError **error);
