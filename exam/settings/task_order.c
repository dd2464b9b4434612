#include "exam/settings/task_order.h"

char *task_order_section(int number)
{
    return g_strdup_printf("task %d", number);
}

int task_order_count(const Ini *ini)
{
    for (int count = 0;; count++) {
        g_autofree char *next = task_order_section(count + 1);
        if (!ini_section(ini, next))
            return count;
    }
}

int task_order_add(IniText *file, const char *kind, GError **error)
{
    g_autoptr(Ini) ini = ini_parse(file->path, file->text->str, error);
    if (!ini)
        return 0;
    int count = task_order_count(ini);
    g_autofree char *last = task_order_section(count), *name = task_order_section(count + 1);
    bool added = ini_add_section(file, name, last, error) &&
                 ini_set(file, name, "kind", kind, error) &&
                 ini_set(file, name, "points", "1", error);
    return added ? count + 1 : 0;
}

bool task_order_move(IniText *file, int from, int to, GError **error)
{
    for (int step = from < to ? 1 : -1; from != to; from += step) {
        g_autofree char *one = task_order_section(from), *other = task_order_section(from + step);
        if (!ini_swap_sections(file, one, other, error))
            return false;
    }
    return true;
}

bool task_order_remove(IniText *file, int number, GError **error)
{
    g_autoptr(Ini) ini = ini_parse(file->path, file->text->str, error);
    if (!ini)
        return false;
    int last = MAX(task_order_count(ini), number);
    g_autofree char *name = task_order_section(last);
    return task_order_move(file, number, last, error) && ini_remove_section(file, name, error);
}
