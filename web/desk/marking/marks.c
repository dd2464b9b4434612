#include "web/desk/marking/marks.h"

#define SHELF_KEY "marking"

OpenMarking *view_marking(const View *view)
{
    Shelf *shelf = view->shelf;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) held = g_mutex_locker_new(&shelf->lock);
    if (!g_datalist_get_data(&shelf->kept, SHELF_KEY))
        g_datalist_set_data_full(&shelf->kept, SHELF_KEY, open_marking_new(view->dir),
                                 (GDestroyNotify)open_marking_free);
    return g_datalist_get_data(&shelf->kept, SHELF_KEY);
}
