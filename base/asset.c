#include "base/asset.h"

#include <stdlib.h>
#include <string.h>

static int compare_path(const void *path, const void *asset)
{
    return strcmp(path, ((const Asset *)asset)->path);
}

const char *asset_text(const char *path)
{
    const Asset *found = bsearch(path, assets, asset_count, sizeof *assets, compare_path);
    return found ? found->text : NULL;
}
