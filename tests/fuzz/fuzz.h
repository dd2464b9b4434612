/* A fuzz target is one file, tests/fuzz/NAME.c, with sample inputs in tests/fuzz/seeds/NAME/:
 *
 *     FUZZ_TARGET(data, size)
 *     {
 *         g_autofree char *text = fuzz_text(data, size);
 *         ...parse it, and g_assert what must hold for any input...
 *     }
 *
 * `make fuzz FUZZ=NAME` writes an input that fails to tests/fuzz/found/NAME/. Commit it with the
 * fix: `make test` runs every target on its seeds and on those. */
#pragma once

#include <glib.h>
#include <locale.h>

#include "tests/support/error_text.h"

/* The input as new valid UTF-8, for a parser that is only ever given that. */
static inline char *fuzz_text(const char *data, size_t size)
{
    g_autofree char *text = g_strndup(size ? data : "", size);
    return g_utf8_make_valid(text, -1);
}

#ifdef FUZZING

int LLVMFuzzerTestOneInput(const guint8 *data, size_t size);

#define FUZZ_DRIVER(target)                                                                        \
    int LLVMFuzzerTestOneInput(const guint8 *data, size_t size)                                    \
    {                                                                                              \
        setlocale(LC_CTYPE, "C.UTF-8");                                                            \
        target((const char *)data, size);                                                          \
        return 0;                                                                                  \
    }

#else

#include "tests/support/test.h"

/* Returns how many files the folder `kind`/NAME holds. */
static inline int fuzz_replay(const char *source, const char *kind,
                              void (*target)(const char *, size_t))
{
    g_autofree char *name = g_path_get_basename(source);
    name[strlen(name) - strlen(".c")] = '\0';
    g_autofree char *folder = g_build_filename("tests/fuzz", kind, name, NULL);
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    int count = 0;
    for (const char *file; files && (file = g_dir_read_name(files)); count++) {
        g_autofree char *path = g_build_filename(folder, file, NULL);
        g_autofree char *data = NULL;
        size_t size;
        ck_assert_msg(g_file_get_contents(path, &data, &size, NULL), "cannot read %s", path);
        target(data, size);
    }
    return count;
}

#define FUZZ_DRIVER(target)                                                                        \
    TEST(known_inputs_pass)                                                                        \
    {                                                                                              \
        ck_assert_int_gt(fuzz_replay(__FILE__, "seeds", target), 0);                               \
        fuzz_replay(__FILE__, "found", target);                                                    \
    }

#endif

#define FUZZ_TARGET(data, size)                                                                    \
    static void fuzz_target(const char *, size_t);                                                 \
    FUZZ_DRIVER(fuzz_target)                                                                       \
    static void fuzz_target(const char *data, size_t size) /* NOLINT(*-macro-parentheses) */
