#include "exam/students/roster.h"

#include <sys/mman.h>
#include <unistd.h>

#include "tests/fuzz/fuzz.h"

FUZZ_TARGET(data, size)
{
    int file = memfd_create("roster", 0);
    ssize_t written = write(file, data, size);
    g_assert(file >= 0 && written == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);

    g_autoptr(GPtrArray) warnings = message_list_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) students = roster_read(path, &(RosterOptions){20}, warnings, &error);
    close(file);
    g_assert(students ? students->len > 0 : strstr(test_error_text(error), path) != NULL);

    g_autoptr(GHashTable) identities = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = 0; students && i < students->len; i++) {
        const Student *student = students->pdata[i];
        g_assert(*student->name && student->variant >= 1 && student->variant <= 20);
        bool is_new = g_hash_table_add(identities, student_identity(student));
        g_assert(is_new);
    }
}
