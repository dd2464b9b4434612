#include "exam/students/student.h"

#include "base/append.h"
#include "base/array.h"
#include "base/letters.h"

static char *copy_or_empty(const char *text)
{
    return g_strdup(text ? text : "");
}

Student *student_new(const char *id, const char *name, const char *group, const char *email)
{
    Student *student = g_new(Student, 1);
    *student = (Student){
        .id = copy_or_empty(id),
        .name = copy_or_empty(name),
        .group = copy_or_empty(group),
        .email = copy_or_empty(email),
        .paper = g_strdup(""),
    };
    return student;
}

void student_free(Student *student)
{
    if (!student)
        return;
    g_free(student->id);
    g_free(student->name);
    g_free(student->group);
    g_free(student->email);
    g_free(student->paper);
    g_free(student);
}

GPtrArray *student_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)student_free);
}

GPtrArray *student_list_enrolled(const GPtrArray *everyone)
{
    GPtrArray *students = g_ptr_array_new();
    for (guint i = 0; i < everyone->len; i++)
        if (!((const Student *)everyone->pdata[i])->withdrawn)
            g_ptr_array_add(students, everyone->pdata[i]);
    return students;
}

char *student_list_names(const GPtrArray *students)
{
    g_autoptr(GHashTable) seen = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) repeated = g_hash_table_new(g_str_hash, g_str_equal);
    PTR_ARRAY_FOREACH (const Student, student, students)
        if (!g_hash_table_add(seen, student->name))
            g_hash_table_add(repeated, student->name);

    GString *names = g_string_new(NULL);
    PTR_ARRAY_FOREACH (const Student, student, students) {
        const char *group = student->group, *code = *student->id ? student->id : student->email;
        code = g_hash_table_contains(repeated, student->name) ? code : "";
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", student->name);
        if (*group || *code)
            g_string_append_printf(names, " (%s%s%s)", group, *group && *code ? ", " : "", code);
    }
    return g_string_free(names, FALSE);
}

/* An identity seeds papers, so nothing below may ever change. That is why it shares no code with
 * name_key(), which is free to learn new spellings. */

static int compare_words(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

/* In NFC and lower case, with Е for Ё, and split at every space. */
static GStrv split_folded(const char *text)
{
    enum { SMALL_IE = 0x435, SMALL_IO = 0x451 };
    g_autofree char *composed = letters_compose(text);
    g_autoptr(GString) folded = g_string_new(NULL);
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar c = letter_lower(letter_at(at));
        append_letter(folded, g_unichar_isspace(c) ? ' ' : c == SMALL_IO ? SMALL_IE : c);
    }
    return g_strsplit(folded->str, " ", -1);
}

char *student_fold_code(const char *text)
{
    g_auto(GStrv) words = split_folded(text);
    return g_strjoinv("", words);
}

static char *with_sorted_words(const char *text)
{
    g_auto(GStrv) words = split_folded(text);
    qsort(words, g_strv_length(words), sizeof *words, compare_words);
    return g_strchug(g_strjoinv(" ", words)); /* the empty words sort first */
}

char *student_identity(const Student *student)
{
    g_autofree char *id = student_fold_code(student->id);
    if (*id)
        return g_strconcat("id:", id, NULL);

    g_autofree char *email = student_fold_code(student->email);
    if (*email)
        return g_strconcat("email:", email, NULL);

    g_autofree char *name = with_sorted_words(student->name);
    g_autofree char *group = student_fold_code(student->group);
    return g_strconcat("name:", name, "/", group, NULL);
}
