#include "emulator/ops/mnemonic.h"

#include <glib.h>
#include <string.h>

bool ops_mnemonic_init(OpsMnemonic *mnemonic, const char *text)
{
    return g_strlcpy(mnemonic->text, text, sizeof mnemonic->text) < sizeof mnemonic->text;
}

int ops_find_word(const char *words, const char *word, int length)
{
    for (int place = 0; *words; place++) {
        const char *end = strchrnul(words, ' ');
        if (end - words == length && memcmp(words, word, length) == 0)
            return place;
        words = *end ? end + 1 : end;
    }
    return -1;
}

bool ops_is(const OpsMnemonic *mnemonic, const char *names)
{
    return ops_find_word(names, mnemonic->text, strlen(mnemonic->text)) >= 0;
}

bool ops_starts(const OpsMnemonic *mnemonic, const char *names)
{
    return ops_find_word(names, mnemonic->text, strcspn(mnemonic->text, ".")) >= 0;
}

int ops_take_one_of(OpsMnemonic *mnemonic, const char *words)
{
    for (char *dot = strchr(mnemonic->text, '.'); dot; dot = strchr(dot + 1, '.')) {
        const char *end = strchrnul(dot + 1, '.');
        int place = ops_find_word(words, dot + 1, end - dot - 1);
        if (place >= 0) {
            memmove(dot, end, strlen(end) + 1);
            return place;
        }
    }
    return -1;
}

bool ops_take_type(OpsMnemonic *mnemonic, OpsType *type)
{
    int place = ops_take_one_of(mnemonic, "b8 b16 b32 b64 u8 u16 u32 u64 s8 s16 s32 s64 f32 f64");
    if (place < 0)
        return false;
    type->kind = "busf"[place / 4];
    type->bits = (type->kind == 'f' ? 32 : 8) << place % 4;
    return true;
}
