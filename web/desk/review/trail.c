#include "web/desk/review/trail.h"

#include "grader/review/decide.h"

#define SHELF_KEY "review trail"

void step_free(Step *step)
{
    g_free(step->id);
    g_strfreev(step->decisions);
    message_free(step->summary);
    g_free(step);
}

/* The shelf must be locked. */
static GPtrArray *find_steps(Shelf *shelf)
{
    if (!g_datalist_get_data(&shelf->kept, SHELF_KEY))
        g_datalist_set_data_full(&shelf->kept, SHELF_KEY,
                                 g_ptr_array_new_with_free_func((GDestroyNotify)step_free),
                                 (GDestroyNotify)g_ptr_array_unref);
    return g_datalist_get_data(&shelf->kept, SHELF_KEY);
}

static const Step *last_of(const GPtrArray *steps)
{
    return steps->len > 0 ? steps->pdata[steps->len - 1] : NULL;
}

void trail_add(const View *view, const char *id, const GPtrArray *made, guint settled)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    GPtrArray *steps = find_steps(view->shelf);
    const Step *before = last_of(steps);
    Step step = {.id = g_strdup(id),
                 .decisions = g_new0(char *, made->len + 1),
                 .summary = message_copy(made->pdata[made->len - 1]),
                 .settled = settled + (before ? before->settled : 0)};
    for (guint i = 0; i < made->len; i++)
        step.decisions[i] = g_strdup_printf("%" G_GINT64_FORMAT, decide_number(made->pdata[i]));
    g_ptr_array_add(steps, g_memdup2(&step, sizeof step));
}

Step *trail_last(const View *view)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    const Step *last = last_of(find_steps(view->shelf));
    if (!last)
        return NULL;
    Step copy = {.id = g_strdup(last->id),
                 .decisions = g_strdupv(last->decisions),
                 .summary = message_copy(last->summary),
                 .settled = last->settled};
    return g_memdup2(&copy, sizeof copy);
}

void trail_drop_last(const View *view)
{
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&view->shelf->lock);
    GPtrArray *steps = find_steps(view->shelf);
    g_ptr_array_remove_index(steps, steps->len - 1);
}
