/* jansson, with g_autoptr and the few shorthands that every user of it wants. */
#pragma once

#include <glib.h>
#include <jansson.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(json_t, json_decref)

/* A string even when `text` is not valid UTF-8, as a file's name may not be; null for NULL. */
json_t *json_text(const char *text);

/* An integer when `value` is whole, so that 75 is not printed as 75.0. */
json_t *json_quantity(double value);

/* The member's value; NULL or 0 when it is missing. */
const char *json_get_text(const json_t *object, const char *name);
gint64 json_get_integer(const json_t *object, const char *name);

/* One line, to be freed with g_free(). */
char *json_print(const json_t *json);
