#include "formats/spreadsheet/biff.h"

enum { HEADER_BYTES = 4, RECORD_CONTINUE = 0x3C };
enum { STRING_WIDE = 1 << 0, STRING_PHONETIC = 1 << 2, STRING_RICH = 1 << 3 };
enum { PACKED_HUNDREDTHS = 1 << 0, PACKED_INTEGER = 1 << 1, PACKED_FLAGS = 3 };

void biff_seek(Biff *biff, size_t offset)
{
    biff->at = biff->end = offset;
}

int biff_next(Biff *biff)
{
    biff->damaged |= biff->end + HEADER_BYTES > biff->size;
    if (biff->damaged)
        return 0;
    const guint8 *header = biff->data + biff->end;
    biff->at = biff->end + HEADER_BYTES;
    biff->end = biff->at + (header[2] | header[3] << 8);
    biff->damaged = biff->end > biff->size;
    return biff->damaged ? 0 : header[0] | header[1] << 8;
}

static bool has_more(Biff *biff)
{
    while (!biff->damaged && biff->at == biff->end)
        biff->damaged = biff_next(biff) != RECORD_CONTINUE;
    return !biff->damaged;
}

guint32 biff_integer(Biff *biff, int bytes)
{
    guint32 integer = 0;
    for (int i = 0; i < bytes && has_more(biff); i++)
        integer |= (guint32)biff->data[biff->at++] << 8 * i;
    return integer;
}

void biff_skip(Biff *biff, size_t bytes)
{
    while (bytes > 0 && has_more(biff)) {
        size_t step = MIN(bytes, biff->end - biff->at);
        biff->at += step;
        bytes -= step;
    }
}

static double double_of(guint32 low, guint32 high)
{
    union {
        guint64 bits;
        double real;
    } number = {(guint64)high << 32 | low};
    return number.real;
}

double biff_double(Biff *biff)
{
    guint32 low = biff_integer(biff, 4);
    return double_of(low, biff_integer(biff, 4));
}

double biff_packed_number(Biff *biff)
{
    guint32 packed = biff_integer(biff, 4), bits = packed & ~(guint32)PACKED_FLAGS;
    double number = packed & PACKED_INTEGER ? (gint32)bits / 4.0 : double_of(0, bits);
    return packed & PACKED_HUNDREDTHS ? number / 100 : number;
}

static char *read_narrow_string(Biff *biff, guint length)
{
    g_autoptr(GString) bytes = g_string_new(NULL);
    while (bytes->len < length && !biff->damaged)
        g_string_append_c(bytes, (char)biff_integer(biff, 1));
    if (g_str_is_ascii(bytes->str))
        return g_strdup(bytes->str);
    g_autofree char *encoding = g_strdup_printf("CP%d", biff->code_page);
    char *text = g_convert(bytes->str, -1, "UTF-8", encoding, NULL, NULL, NULL);
    biff->damaged |= !text;
    return text ? text : g_strdup("");
}

static void append_unit(GString *text, gunichar unit, gunichar before)
{
    static const char unknown[] = "\uFFFD";
    if ((before & 0xFC00) == 0xD800 && (unit & 0xFC00) == 0xDC00) {
        g_string_truncate(text, text->len - strlen(unknown));
        g_string_append_unichar(text, 0x10000 + ((before & 0x3FF) << 10) + (unit & 0x3FF));
    } else if (unit && g_unichar_validate(unit)) {
        g_string_append_unichar(text, unit);
    } else {
        g_string_append(text, unknown);
    }
}

void biff_runs(Biff *biff, guint count, GArray *runs)
{
    int bytes = biff->code_page ? 1 : 2;
    for (; count > 0 && !biff->damaged; count--) {
        BiffRun run = {biff_integer(biff, bytes)};
        run.font = biff_integer(biff, bytes);
        g_array_append_val(runs, run);
    }
}

static char *read_unicode_string(Biff *biff, guint length, GArray *runs)
{
    /* Some programs leave the flags out of an empty string. */
    guint flags = length == 0 && biff->at == biff->end ? 0 : biff_integer(biff, 1);
    guint run_count = flags & STRING_RICH ? biff_integer(biff, 2) : 0;
    size_t phonetic_bytes = flags & STRING_PHONETIC ? biff_integer(biff, 4) : 0;

    GString *text = g_string_new(NULL);
    gunichar before = 0;
    for (guint i = 0; i < length && !biff->damaged; i++) {
        /* Each record says anew how wide its characters are. */
        if (biff->at == biff->end)
            flags = biff_integer(biff, 1);
        gunichar unit = biff_integer(biff, flags & STRING_WIDE ? 2 : 1);
        append_unit(text, unit, before);
        before = unit;
    }
    biff_runs(biff, run_count, runs);
    biff_skip(biff, phonetic_bytes);
    return g_string_free(text, FALSE);
}

static char *read_string(Biff *biff, int length_bytes, GArray *runs)
{
    guint length = biff_integer(biff, length_bytes);
    return biff->code_page ? read_narrow_string(biff, length)
                           : read_unicode_string(biff, length, runs);
}

char *biff_string(Biff *biff, int length_bytes)
{
    g_autoptr(GArray) runs = g_array_new(FALSE, FALSE, sizeof(BiffRun));
    return read_string(biff, length_bytes, runs);
}

char *biff_rich_string(Biff *biff, GArray *runs)
{
    return read_string(biff, 2, runs);
}
