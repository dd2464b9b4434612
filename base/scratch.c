#include "base/scratch.h"

#include <ftw.h>
#include <stdio.h>

Scratch *scratch_new(GError **error)
{
    Scratch scratch = {g_dir_make_tmp("gpuexam-XXXXXX", error)};
    return scratch.path ? g_memdup2(&scratch, sizeof scratch) : NULL;
}

static int remove_entry(const char *path, const struct stat *facts G_GNUC_UNUSED,
                        int kind G_GNUC_UNUSED, struct FTW *place G_GNUC_UNUSED)
{
    (void)remove(path);
    return 0;
}

void scratch_remove_tree(const char *path)
{
    enum { OPEN_FOLDERS = 8 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void scratch_free(Scratch *scratch)
{
    scratch_remove_tree(scratch->path);
    g_free(scratch->path);
    g_free(scratch);
}
