#include "base/asset.h"

#include <string.h>

const char *asset_text(const char *path)
{
    for (const Asset *asset = assets; asset->path; asset++)
        if (strcmp(asset->path, path) == 0)
            return asset->text;
    return NULL;
}
