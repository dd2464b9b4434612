/* The compiler packs printf's arguments into a buffer, each at a multiple of its size. The format
 * is the program's and is not trusted: each conversion is taken apart, its argument is read like
 * any other memory, and the C library gets a format that is put together here from checked parts.
 */
#include "emulator/warp/printf.h"

#include "emulator/warp/access.h"

#include <string.h>

enum { MAX_TEXT_BYTES = 1 << 16, MAX_WIDTH = 1 << 12 };

typedef struct {
    Machine *machine;
    const Warp *warp;
    const Path *thread;
    guint64 next; /* the address of the next argument */
    int count;    /* of those taken */
} Arguments;

char *printf_read_text(Machine *machine, const Warp *warp, const Path *thread, guint64 address)
{
    GString *text = g_string_new(NULL);
    char byte;
    while (text->len < MAX_TEXT_BYTES &&
           access_read(machine, warp, thread, address + text->len, &byte, 1) && byte)
        g_string_append_c(text, byte);
    return g_string_free(text, FALSE);
}

static guint64 take(Arguments *arguments, guint32 bytes)
{
    guint64 address = (arguments->next + bytes - 1) / bytes * bytes, value = 0;
    access_read(arguments->machine, arguments->warp, arguments->thread, address, &value, bytes);
    arguments->next = address + bytes;
    arguments->count++;
    return value;
}

/* A width or a precision: digits, or `*` for an argument. */
static int take_number(Arguments *arguments, const char **at)
{
    int number = 0;
    if (**at == '*') {
        ++*at;
        number = (gint32)take(arguments, sizeof(gint32));
    } else {
        for (; g_ascii_isdigit(**at); ++*at)
            number = MIN(number, MAX_WIDTH) * 10 + g_ascii_digit_value(**at);
    }
    return CLAMP(number, -MAX_WIDTH, MAX_WIDTH);
}

/* The size of an integer, from the letters before its conversion. */
static guint8 take_size(const char **at)
{
    gsize halves = strspn(*at, "h"), longs = strspn(*at, "lzjtL");
    *at += halves + longs;
    if (longs)
        return sizeof(gint64);
    return sizeof(gint32) >> MIN(halves, 2);
}

/* Writes the conversion that starts at a `%`, and returns what follows it. */
static const char *convert(GString *out, Arguments *arguments, const char *start)
{
    const char *at = start + 1;
    g_autoptr(GString) format = g_string_new("%");
    for (; *at && strchr("-+ #0", *at); at++)
        g_string_append_c(format, *at);
    g_string_append(format, "*.*");
    int width = take_number(arguments, &at), precision = -1;
    if (*at == '.') {
        at++;
        precision = take_number(arguments, &at);
    }
    guint8 bytes = take_size(&at);

    char letter = *at;
    if (letter && strchr("diouxX", letter)) {
        PtxType type = {.kind = strchr("di", letter) ? PTX_SIGNED : PTX_UNSIGNED, .bytes = bytes};
        guint64 value = value_extend(take(arguments, MAX(bytes, sizeof(gint32))), type);
        g_string_append_printf(format, "ll%c", letter);
        g_string_append_printf(out, format->str, width, precision, (long long)value);
        return at + 1;
    }
    g_string_append_c(format, letter);
    if (letter && strchr("aAeEfFgG", letter)) {
        guint64 bits = take(arguments, sizeof(double));
        double value;
        memcpy(&value, &bits, sizeof value);
        g_string_append_printf(out, format->str, width, precision, value);
    } else if (letter == 'c') {
        g_string_append_printf(out, format->str, width, -1, (int)take(arguments, sizeof(gint32)));
    } else if (letter == 'p') {
        g_string_append_printf(out, format->str, width, precision,
                               GSIZE_TO_POINTER(take(arguments, sizeof(guint64))));
    } else if (letter == 's') {
        guint64 address = take(arguments, sizeof(guint64));
        g_autofree char *text = address ? printf_read_text(arguments->machine, arguments->warp,
                                                           arguments->thread, address)
                                        : g_strdup("(null)");
        g_string_append_printf(out, format->str, width, precision, text);
    } else if (letter == '%') {
        g_string_append_c(out, '%');
    } else { /* no conversion, or %n: it is written as it stands */
        g_string_append_len(out, start, at - start);
        return at;
    }
    return at + 1;
}

int printf_run(Machine *machine, const Warp *warp, const Path *thread, guint64 format,
               guint64 arguments)
{
    if (!format)
        return -1;
    GString *out = machine->launch->output;
    gsize limit = MAX(machine->launch->max_output, out->len);
    Arguments left = {.machine = machine, .warp = warp, .thread = thread, .next = arguments};
    g_autofree char *text = printf_read_text(machine, warp, thread, format);
    for (const char *at = text; *at && out->len < limit;) {
        if (*at == '%')
            at = convert(out, &left, at);
        else
            g_string_append_c(out, *at++);
    }
    g_string_truncate(out, limit);
    return left.count;
}
