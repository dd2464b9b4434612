#include "emulator/sandbox/process_tree.h"

#include <unistd.h>

/* The numbers in a thread's file; none when the thread has just ended. */
static GArray *read_numbers(const char *threads, const char *thread, const char *name)
{
    GArray *numbers = g_array_new(FALSE, FALSE, sizeof(guint64));
    g_autofree char *path = g_build_filename(threads, thread, name, NULL);
    g_autofree char *text = NULL;
    if (!g_file_get_contents(path, &text, NULL, NULL))
        return numbers;
    for (char *at = text; g_ascii_isdigit(*at); at += *at == ' ') {
        guint64 number = g_ascii_strtoull(at, &at, 10);
        g_array_append_val(numbers, number);
    }
    return numbers;
}

static void add_process(ProcessTree *tree, GPid pid)
{
    g_autofree char *path = g_strdup_printf("/proc/%d/task", pid);
    g_autoptr(GDir) threads = g_dir_open(path, 0, NULL);
    guint64 pages = 0;
    for (const char *thread; threads && (thread = g_dir_read_name(threads));) {
        tree->threads++;
        /* Threads share their memory, but one that has ended shows none. */
        g_autoptr(GArray) sizes = read_numbers(path, thread, "statm");
        if (sizes->len > 1)
            pages = MAX(pages, g_array_index(sizes, guint64, 1));
        g_autoptr(GArray) children = read_numbers(path, thread, "children");
        for (guint i = 0; i < children->len; i++) {
            GPid child = (GPid)g_array_index(children, guint64, i);
            g_array_append_val(tree->pids, child);
        }
    }
    tree->resident_bytes += pages * getpagesize();
}

ProcessTree process_tree_read(GPid root)
{
    ProcessTree tree = {.pids = g_array_new(FALSE, FALSE, sizeof(GPid))};
    g_array_append_val(tree.pids, root);
    for (guint i = 0; i < tree.pids->len; i++)
        add_process(&tree, g_array_index(tree.pids, GPid, i));
    return tree;
}

void process_tree_clear(ProcessTree *tree)
{
    g_clear_pointer(&tree->pids, g_array_unref);
}
