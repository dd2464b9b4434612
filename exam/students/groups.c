#include "exam/students/groups.h"

#include "base/output.h"

static void group_free(void *data)
{
    StudentGroup *group = data;
    g_free(group->file_stem);
    g_ptr_array_unref(group->students);
    g_free(group);
}

static char *free_stem(GHashTable *taken, const char *name)
{
    g_autofree char *base = output_file_name(*name ? name : "all");
    char *stem = g_strdup(base);
    for (int copy = 2; !g_hash_table_add(taken, g_utf8_casefold(stem, -1)); copy++) {
        g_free(stem);
        stem = g_strdup_printf("%s-%d", base, copy);
    }
    return stem;
}

GPtrArray *student_groups(const GPtrArray *students)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    g_autoptr(GHashTable) by_name = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) stems = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        StudentGroup *group = g_hash_table_lookup(by_name, student->group);
        if (!group) {
            group = g_new(StudentGroup, 1);
            *group =
                (StudentGroup){student->group, free_stem(stems, student->group), g_ptr_array_new()};
            g_hash_table_insert(by_name, student->group, group);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->students, student);
    }
    return groups;
}
