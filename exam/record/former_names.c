#include "exam/record/former_names.h"

/* {"7": [{"id": "...", "name": "...", "group": "...", "email": "..."}]}, by the student's number */
#define NOTE "former names"

void record_keep_former_names(Record *record, const GPtrArray *students)
{
    if (students->len == 0)
        return;
    g_autoptr(json_t) note = record_note(record, NOTE);
    if (!note)
        note = json_object();
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_autofree char *number = g_strdup_printf("%" G_GINT64_FORMAT, student->number);
        if (!json_object_get(note, number))
            json_object_set_new(note, number, json_array());
        json_array_append_new(json_object_get(note, number),
                              json_pack("{s:o, s:o, s:o, s:o}", "id", json_text(student->id),
                                        "name", json_text(student->name), "group",
                                        json_text(student->group), "email",
                                        json_text(student->email)));
    }
    record_set_note(record, NOTE, note);
}

GPtrArray *record_former_names(Record *record)
{
    GPtrArray *students = student_list_new();
    g_autoptr(json_t) note = record_note(record, NOTE);
    const char *number;
    json_t *history;
    json_object_foreach (note, number, history) {
        for (size_t i = 0; i < json_array_size(history); i++) {
            const json_t *was = json_array_get(history, i);
            Student *student =
                student_new(json_get_text(was, "id"), json_get_text(was, "name"),
                            json_get_text(was, "group"), json_get_text(was, "email"));
            student->number = g_ascii_strtoll(number, NULL, 10);
            g_ptr_array_add(students, student);
        }
    }
    return students;
}
