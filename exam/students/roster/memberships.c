#include "exam/students/roster/memberships.h"

#include "exam/students/roster/text.h"

/* NULL for a student with only a name, who may be a namesake from another group. */
static char *all_but_group(const RosterEntry *entry)
{
    const Student *student = entry->student;
    bool has_own_id = roster_text_count_digits(student->id) >= 4;
    return has_own_id || *student->email
               ? g_strjoin("\n", student->name, student->id, student->email, entry->variant, NULL)
               : NULL;
}

static void join_rows(GArray *entries)
{
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; i < entries->len;) {
        Student *student = g_array_index(entries, RosterEntry, i).student;
        char *key = all_but_group(&g_array_index(entries, RosterEntry, i));
        Student *first = key ? g_hash_table_lookup(seen, key) : NULL;
        if (key)
            g_hash_table_insert(seen, key, first ? first : student);
        if (!first || g_str_equal(first->group, student->group)) {
            i++;
            continue;
        }
        g_autofree char *earlier = first->group;
        first->group = g_strjoin(", ", earlier, student->group, NULL);
        g_array_remove_index(entries, i);
    }
}

/* Returns whether the choice was between equals. */
static bool choose_group(Student *student)
{
    g_auto(GStrv) groups = g_strsplit(student->group, ", ", -1);
    const char *chosen = "";
    int best = 0, equals = 0;
    for (char **group = groups; *group; group++) {
        int rank = (**group != '\0') + roster_text_is_group(*group);
        if (rank > best) {
            chosen = *group;
            best = rank;
            equals = 0;
        }
        equals += rank == best;
    }
    g_free(student->group);
    student->group = g_strdup(chosen);
    return equals > 1;
}

Message *roster_choose_groups(GArray *entries)
{
    join_rows(entries);
    g_autoptr(GPtrArray) doubtful = g_ptr_array_new();
    for (guint i = 0; i < entries->len; i++) {
        Student *student = g_array_index(entries, RosterEntry, i).student;
        if (strstr(student->group, ", ") && choose_group(student))
            g_ptr_array_add(doubtful, student);
    }
    g_autofree char *names = student_list_names(doubtful);
    return doubtful->len ? MESSAGE("roster.several-groups", ARG("names", names)) : NULL;
}
