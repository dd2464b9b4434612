/* The class, indexed by everything that a student may be known by. Threads may share a Census.
 * Each search returns a new array of borrowed Students, in the class's order. */
#pragma once

#include "exam/students/student.h"

typedef struct Census Census;

/* It borrows the students. Papers' codes tell students apart only when `personal`. */
Census *census_new(const GPtrArray *students, bool personal);

/* Takes what record_former_names() gave. From then on a former name or group finds its student
 * beside those who have it now, and a former id or e-mail does unless someone has it now. */
void census_add_former(Census *census, GPtrArray *former_taken);

void census_free(Census *census);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Census, census_free)

typedef enum {
    CENSUS_ID,
    CENSUS_EMAIL,
    CENSUS_PAPER,
    CENSUS_GROUP,
    CENSUS_SURNAME,
    CENSUS_NAME
} CensusField;

/* The same new string for two texts that say the same in that field. */
char *census_key(CensusField field, const char *text);

/* Those whose field is `text`. An id may have lost its zeros, and a name may be shortened. */
GPtrArray *census_with(const Census *census, CensusField field, const char *text);

/* Those whom a text such as a file's name or a title page names, or whose paper's code it holds. */
GPtrArray *census_mentioned(const Census *census, const char *text);

/* Those whose id or surname is a word of the text. A surname may be in Latin letters. */
GPtrArray *census_hinted(const Census *census, const char *text);

/* Those who have the student's surname, the student among them. */
GPtrArray *census_namesakes(const Census *census, const Student *student);

/* Those whose names are a slip of the finger away from `name`, the nearest first. */
GPtrArray *census_near(const Census *census, const char *name);
bool census_is_near(const char *name, const Student *student);

const GPtrArray *census_students(const Census *census);
const Student *census_by_number(const Census *census, gint64 number); /* NULL when there is none */

/* The one student that a word of a command means: an id, an e-mail, a paper's code, a name, a
 * surname, or "@" and the number in the record. */
const Student *census_find(const Census *census, const char *word, GError **error);

/* A word for a shell that census_find() takes for this student. */
char *census_handle(const Census *census, const Student *student);

/* Adds those of `more` that `students` lacks. */
void census_merge(GPtrArray *students, GPtrArray *more_taken);
