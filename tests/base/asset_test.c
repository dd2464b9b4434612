#include "base/asset.h"

#include "tests/support/test.h"

TEST(every_built_in_file_is_found_by_its_path)
{
    ck_assert_uint_gt(asset_count, 0);
    for (const Asset *asset = assets; asset->path; asset++)
        ck_assert_msg(asset_text(asset->path) == asset->text, "%s is not found", asset->path);
    ck_assert_ptr_null(asset_text("ru"));
}
