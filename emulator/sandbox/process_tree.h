/* A process with all that it has started, as /proc shows them now. */
#pragma once

#include <glib.h>

typedef struct {
    GArray *pids; /* of GPid; a parent comes before its children */
    unsigned threads;
    guint64 resident_bytes;
} ProcessTree;

ProcessTree process_tree_read(GPid root);
void process_tree_clear(ProcessTree *tree);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ProcessTree, process_tree_clear)
