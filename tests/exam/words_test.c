#include "exam/words.h"

#include "base/asset.h"
#include "tests/support/test.h"

static const struct {
    const char *text;
    WordsNumbers numbers;
    const char *words;
} texts[] = {
    {" Четвёртая\u00a0СТЕПЕНЬ. ", WORDS_DECIMALS, "четвертая|степень"},
    {"(1,5; .5) 200 064%", WORDS_DECIMALS, "1,5|.5|200 064|%"},
    {"1,5 3x2", WORDS_WHOLE_NUMBERS, "1|5|3|x|2"},
    {"4-я — 51–65 −4", WORDS_DECIMALS, "4|я|51|-|65|-|4"},
    {"1234 567 0 123", WORDS_DECIMALS, "1234|567|0|123"},
};

TEST_ROWS(text_is_folded_and_split, G_N_ELEMENTS(texts))
{
    g_autofree char *folded = words_fold(texts[row].text);
    g_auto(GStrv) words = words_split(folded, texts[row].numbers);
    g_autofree char *joined = g_strjoinv("|", words);
    ck_assert_str_eq(joined, texts[row].words);
}

TEST(the_longest_phrase_wins_and_only_stems_take_endings)
{
    const char *key = "option.limit.shared.words";
    ck_assert_int_eq(words_match((char *[]){"разделяемой", "памяти", "и", NULL}, key), 2);
    ck_assert_int_eq(words_match((char *[]){"shared", NULL}, key), 1);
    ck_assert_int_eq(words_match((char *[]){"sharedx", NULL}, key), 0);
    ck_assert_int_eq(words_match((char *[]){"shared", NULL}, "option.absent"), 0);
}

/* Input is folded before it meets a list, so a capital or a ё in one would never match. */
TEST(lists_of_words_are_written_folded)
{
    int lists = 0;
    for (const Asset *asset = assets; asset->path; asset++) {
        g_auto(GStrv) entries = g_regex_split_simple("^@|^;;.*", asset->text, G_REGEX_MULTILINE, 0);
        for (char **entry = entries; *entry; entry++) {
            if (!g_regex_match_simple("^\\S+\\.words\\s", *entry, 0, 0))
                continue;
            ck_assert_msg(!g_regex_match_simple("[\\p{Lu}ё]", *entry, 0, 0), "%s", *entry);
            lists++;
        }
    }
    ck_assert_int_gt(lists, 0);
}
