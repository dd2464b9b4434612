/* exam.db: who the students are and what was issued to them.
 * Failures stick to `db`, as exam/record/db.h describes. The other tables have
 * a module each in this folder, and no SQL stands outside it. Threads may share a Record. */
#pragma once

#include "exam/papers/paper.h"
#include "exam/record/db.h"

typedef struct {
    Db *db;
    GHashTable *shared_questions;   /* by the id of their text */
    GHashTable *shared_definitions; /* the same, of Definition */
} Record;

/* Opens a record and brings it up to today's format. With `writing` a transaction stays open, and
 * a missing or empty file gets its tables; without, an empty one is an error. */
Record *record_open(const char *path, bool writing, GError **error);
void record_close(Record *record);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Record, record_close)

/* A single named fact; NULL when it has not been set. */
json_t *record_note(Record *record, const char *name);
void record_set_note(Record *record, const char *name, const json_t *value);

/* The id of a long text, which is stored once. */
gint64 record_intern(Record *record, const char *text);

/* Keeps a decision or a change for people to read. `student` may be 0, and `paper` NULL. */
void record_log(Record *record, gint64 student, const char *paper, const Message *message);

/* In the order in which they were added, the withdrawn among them. */
GPtrArray *record_students(Record *record);
Student *record_student(Record *record, gint64 number); /* NULL when there is none */

/* What each student was first known by, as strings by GSIZE_TO_POINTER() of their number. */
GHashTable *record_identities(Record *record);
bool record_has_identity(Record *record, const char *identity);

/* Sets the student's number. The paper must be in the record already. */
void record_add_student(Record *record, Student *student, const char *identity);

/* Stores the id, name, group and e-mail; the variant and the paper never change. */
void record_update_student(Record *record, const Student *student);

/* Withdraws a student or takes them back, both in the record and in `student`. */
void record_set_withdrawn(Record *record, Student *student, bool withdrawn);

/* As the table of papers has it. */
const char *record_purpose_name(PaperPurpose purpose);

/* The codes of the papers of one purpose, and of all, in the order of their issue. */
GPtrArray *record_paper_codes(Record *record, PaperPurpose purpose);
GPtrArray *record_all_paper_codes(Record *record);
gint64 record_count_papers(Record *record);

/* Papers that have only a code and a variant, in the same order. */
GPtrArray *record_list_papers(Record *record, PaperPurpose purpose);

/* What to load beside the parameters and the questions. */
typedef enum {
    PAPER_BARE = 0,
    PAPER_TEXT = 1 << 0, /* heading, instructions and statements */
    PAPER_KEYS = 1 << 1,
} PaperParts;

/* NULL, with the error set, when there is no such paper or the record fails. */
Paper *record_paper(Record *record, const char *code, PaperParts parts, GError **error);
bool record_has_paper(Record *record, const char *code);

/* A number that grows with every change to a paper's answers. */
gint64 record_key_revision(Record *record, const char *code);

/* Feeds `digest` with every key and the id of every run on a GPU. */
void record_digest_keys(Record *record, GChecksum *digest);
