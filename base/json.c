#include "base/json.h"

#include <math.h>
#include <stdbool.h>

json_t *json_text(const char *text)
{
    if (!text)
        return json_null();
    json_t *string = json_string(text);
    if (string)
        return string;
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    return json_string(valid);
}

json_t *json_quantity(double value)
{
    bool whole = value == floor(value) && fabs(value) < 0x1p53;
    return whole ? json_integer((json_int_t)value) : json_real(value);
}

const char *json_get_text(const json_t *object, const char *name)
{
    return json_string_value(json_object_get(object, name));
}

gint64 json_get_integer(const json_t *object, const char *name)
{
    return json_integer_value(json_object_get(object, name));
}

char *json_print(const json_t *json)
{
    /* 15 digits keep 8.3 from becoming 8.3000000000000007. GLib allocates with malloc(). */
    return json_dumps(json, JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(15));
}
