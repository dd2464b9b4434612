#include "document/pdf/truetype.h"

enum {
    TABLE_COUNT_AT = 4,
    DIRECTORY_AT = 12,
    ENTRY_BYTES = 16, /* tag, checksum, offset, length */
    ENTRY_OFFSET_AT = 8,
    ENTRY_LENGTH_AT = 12,
    HEAD_LONG_OFFSETS_AT = 50,
    GLYPH_HEADER_BYTES = 10,
};

/* The flags of a composite glyph's component. */
enum {
    WORD_ARGUMENTS = 0x1,
    ONE_SCALE = 0x8,
    MORE_COMPONENTS = 0x20,
    TWO_SCALES = 0x40,
    MATRIX = 0x80,
    HAS_INSTRUCTIONS = 0x100,
};

typedef struct {
    guint8 *at;
    size_t size;
} Span;

static size_t read_number(const guint8 *at, size_t bytes)
{
    size_t number = 0;
    for (size_t i = 0; i < bytes; i++)
        number = number << 8 | at[i];
    return number;
}

static void write_number(guint8 *at, size_t bytes, size_t number)
{
    for (; bytes-- > 0; number >>= 8)
        at[bytes] = (guint8)number;
}

static guint8 *find_entry(Span font, const char *tag)
{
    size_t count = font.size < DIRECTORY_AT ? 0 : read_number(font.at + TABLE_COUNT_AT, 2);
    for (size_t at = DIRECTORY_AT; count-- > 0 && at + ENTRY_BYTES <= font.size; at += ENTRY_BYTES)
        if (memcmp(font.at + at, tag, 4) == 0)
            return font.at + at;
    return NULL;
}

/* Empty when it is missing or cut short. */
static Span find_table(Span font, const char *tag)
{
    const guint8 *entry = find_entry(font, tag);
    size_t offset = entry ? read_number(entry + ENTRY_OFFSET_AT, 4) : 0;
    size_t length = entry ? read_number(entry + ENTRY_LENGTH_AT, 4) : 0;
    return offset + length <= font.size ? (Span){font.at + offset, length} : (Span){font.at, 0};
}

/* These two return the glyph's new size, or 0 when it is damaged. */
static size_t strip_simple(Span glyph, size_t contours)
{
    size_t count_at = GLYPH_HEADER_BYTES + 2 * contours, hints_at = count_at + 2;
    if (hints_at > glyph.size)
        return 0;
    size_t hints = read_number(glyph.at + count_at, 2);
    if (hints_at + hints > glyph.size)
        return 0;
    size_t dropped = hints & ~(size_t)1; /* a glyph's size stays even */
    write_number(glyph.at + count_at, 2, 0);
    memmove(glyph.at + hints_at, glyph.at + hints_at + hints, glyph.size - hints_at - hints);
    return glyph.size - dropped;
}

static size_t strip_composite(Span glyph)
{
    size_t end = GLYPH_HEADER_BYTES, flags = MORE_COMPONENTS;
    while ((flags & MORE_COMPONENTS) && end + 2 <= glyph.size) {
        flags = read_number(glyph.at + end, 2);
        write_number(glyph.at + end, 2, flags & ~(size_t)HAS_INSTRUCTIONS);
        end += flags & WORD_ARGUMENTS ? 8 : 6;
        end += flags & ONE_SCALE ? 2 : flags & TWO_SCALES ? 4 : flags & MATRIX ? 8 : 0;
    }
    return (flags & MORE_COMPONENTS) || end > glyph.size ? 0 : end;
}

static size_t strip_glyph(Span glyph)
{
    if (glyph.size < GLYPH_HEADER_BYTES)
        return 0;
    gint16 contours = (gint16)read_number(glyph.at, 2);
    return contours < 0 ? strip_composite(glyph) : strip_simple(glyph, contours);
}

/* Moves each stripped glyph up against the one before it. */
static bool strip_glyphs(Span glyphs, Span offsets, size_t offset_bytes)
{
    size_t unit = offset_bytes == 2 ? 2 : 1, from = 0, to = 0;
    for (size_t at = 0; at + offset_bytes <= offsets.size; at += offset_bytes) {
        size_t end = read_number(offsets.at + at, offset_bytes) * unit;
        if (end < from || end > glyphs.size)
            return false;
        if (at > 0 && end > from) {
            size_t size = strip_glyph((Span){glyphs.at + from, end - from});
            if (size == 0)
                return false;
            memmove(glyphs.at + to, glyphs.at + from, size);
            to += size;
        }
        write_number(offsets.at + at, offset_bytes, to / unit);
        from = end;
    }
    return to > 0;
}

bool truetype_drop_hints(guint8 *data, size_t size)
{
    static const char *const hint_tables[] = {"cvt ", "fpgm", "prep"};
    Span font = {data, size}, head = find_table(font, "head");
    if (head.size < HEAD_LONG_OFFSETS_AT + 2)
        return false;
    /* FreeType takes an empty table for a missing one. */
    for (size_t i = 0; i < G_N_ELEMENTS(hint_tables); i++) {
        guint8 *entry = find_entry(font, hint_tables[i]);
        if (entry)
            write_number(entry + ENTRY_LENGTH_AT, 4, 0);
    }
    return strip_glyphs(find_table(font, "glyf"), find_table(font, "loca"),
                        read_number(head.at + HEAD_LONG_OFFSETS_AT, 2) ? 4 : 2);
}
