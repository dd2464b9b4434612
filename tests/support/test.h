/* Check, with tests that register themselves, so that none can be written and never run.
 * Each file is a suite. Tests run from the root of the checkout, each in a process of its own. */
#pragma once

#include <check.h>
#include <glib.h>
#include <stdbool.h>

#include "tests/support/error_text.h"

typedef struct {
    TTest test;
    int rows;
} TestEntry;

/* A test that runs once for each `row` from 0 to `count` - 1. */
#define TEST_ROWS(name, count)                                                                     \
    static void name(int row);                                                                     \
    static const TestEntry name##_entry = {{#name, name, __FILE__, __LINE__}, count};              \
    __attribute__((used, section("test_entries"))) static const TestEntry *const name##_slot =     \
        &name##_entry;                                                                             \
    static void name(int row G_GNUC_UNUSED)

#define TEST(name) TEST_ROWS(name, 1)

#define assert_ok(error) ck_assert_msg(!(error), "%s", test_error_text(error))

#define assert_contains(text, part)                                                                \
    ck_assert_msg((text) && strstr(text, part), "\"%s\" is not in: %.1500s", part, text)

/* The error is set, and its English text holds `part`. */
#define assert_error(error, part)                                                                  \
    ck_assert_msg((error) && strstr(test_error_text(error), part), "expected \"%s\", got: %s",     \
                  part, test_error_text(error))

/* The rows of a tab-separated file after its header, each a NULL-terminated array of fields. */
GPtrArray *test_read_tsv(const char *path);

/* A new path for `name` in a folder that is removed when the run ends. */
char *test_path(const char *name);

/* Writes a file there and returns its path. */
char *test_write(const char *name, const char *text);

/* How many entries a folder has, hidden ones too. */
int test_count_entries(const char *folder);

/* Defined only in a test program that needs hardware, and called before its tests. Returns NULL,
 * or the reason why they have to be skipped. */
__attribute__((weak)) char *test_open_hardware(void);
