/* A student, as a roster or the record gives one. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* No string is NULL: what is not known is "". */
typedef struct {
    gint64 number; /* in the record; 0 until stored */
    char *id;      /* the record-book number */
    char *name;
    char *group;
    char *email;
    int variant;
    char *paper;    /* the code of the paper issued */
    bool withdrawn; /* has left the course; the paper and the works stay in the record */
} Student;

Student *student_new(const char *id, const char *name, const char *group, const char *email);
void student_free(Student *student);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Student, student_free)

/* An array that owns the students added to it. */
GPtrArray *student_list_new(void);

/* Those who are not withdrawn, in an array that does not own them. */
GPtrArray *student_list_enrolled(const GPtrArray *everyone);

/* For a message: "Варпов Иван (ГП-1), Ядрова Мария". Namesakes get their id or e-mail too. */
char *student_list_names(const GPtrArray *students);

/* What tells a student apart and seeds a personal paper: "id:...", else "email:...", else
 * "name:.../group". Case, spacing and the order of a name's words do not change it. */
char *student_identity(const Student *student);

/* An id, an e-mail or a group as an identity has it: in lower case and without spaces. */
char *student_fold_code(const char *text);
