#include "exam/answers/key.h"

static GArray *values_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(Value));
}

Key *key_new(void)
{
    Key *key = g_new(Key, 1);
    *key = (Key){values_new(), values_new(), .evidence.values = values_new()};
    return key;
}

void key_free(Key *key)
{
    if (!key)
        return;
    evidence_reset(&key->evidence);
    g_array_unref(key->evidence.values);
    g_array_unref(key->other);
    g_array_unref(key->right);
    g_free(key);
}

GPtrArray *key_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)key_free);
}

void evidence_reset(Evidence *evidence)
{
    message_free(evidence->note);
    g_free(evidence->run);
    *evidence = (Evidence){.values = g_array_set_size(evidence->values, 0)};
}

void evidence_copy(Evidence *to, const Evidence *from)
{
    evidence_reset(to);
    g_array_append_vals(to->values, from->values->data, from->values->len);
    *to = (Evidence){from->type, to->values, from->maybe, message_copy(from->note),
                     g_strdup(from->run)};
}

/* Whether the lists are equal, but for the options in `maybe`, which `expected` may have too. */
static bool values_agree(const GArray *expected, const GArray *seen, guint32 maybe)
{
    if (expected->len != seen->len)
        return false;
    for (guint i = 0; i < seen->len; i++) {
        const Value *wanted = &g_array_index(expected, Value, i);
        Value found = g_array_index(seen, Value, i);
        found.choices |= wanted->choices & maybe;
        if (!value_equal(wanted, &found))
            return false;
    }
    return true;
}

bool key_same_answers(const Key *a, const Key *b)
{
    return values_agree(a->right, b->right, 0) && values_agree(a->other, b->other, 0);
}

GpuStatus key_status(const Key *key)
{
    const Evidence *evidence = &key->evidence;
    if (evidence->type == EVIDENCE_NONE)
        return GPU_NOT_RUN;
    if (evidence->type == EVIDENCE_UNMEASURABLE)
        return GPU_UNMEASURABLE;
    if (values_agree(key->right, evidence->values, evidence->maybe))
        return evidence->type == EVIDENCE_MEASURED ? GPU_CONFIRMED : GPU_DERIVED;
    if (key->other->len > 0 && key->other_model == MODEL_HARDWARE &&
        values_agree(key->other, evidence->values, evidence->maybe))
        return GPU_MODEL_DIFFERS;
    return GPU_CONTRADICTED;
}

const char *gpu_status_name(GpuStatus status)
{
    static const char *const names[GPU_STATUS_COUNT] = {
        "not-run", "confirmed", "derived", "model-differs", "unmeasurable", "contradicted",
    };
    return names[status];
}

const char *gpu_status_words(GpuStatus status, const Wording *wording)
{
    g_autofree char *key = g_strconcat("key.status.", gpu_status_name(status), NULL);
    return wording_phrase(wording, key);
}

char *key_describe(const Question *question, const GArray *values, const Wording *wording)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < values->len; i++) {
        g_autofree char *one = answer_describe(question, &g_array_index(values, Value, i), wording);
        if (i > 0)
            g_string_append_printf(text, " %s ", wording_phrase(wording, "key.or"));
        g_string_append(text, one);
    }
    return g_string_free(text, FALSE);
}

static json_t *values_to_json(const GArray *values)
{
    json_t *array = json_array();
    for (guint i = 0; i < values->len; i++)
        json_array_append_new(array, value_to_json(&g_array_index(values, Value, i)));
    return array;
}

static void values_from_json(GArray *values, const json_t *object, const char *name)
{
    const json_t *array = json_object_get(object, name);
    for (size_t i = 0; i < json_array_size(array); i++) {
        Value value = value_from_json(json_array_get(array, i));
        g_array_append_val(values, value);
    }
}

static const char *const evidence_names[] = {
    [EVIDENCE_MEASURED] = "measured",
    [EVIDENCE_DERIVED] = "derived",
    [EVIDENCE_UNMEASURABLE] = "unmeasurable",
};

json_t *key_to_json(const Key *key)
{
    json_t *json = json_pack("{s:o}", "right", values_to_json(key->right));
    if (key->other->len > 0)
        json_object_set_new(json, key->other_model == MODEL_HARDWARE ? "hardware" : "textbook",
                            values_to_json(key->other));

    const Evidence *evidence = &key->evidence;
    if (evidence->type != EVIDENCE_NONE)
        json_object_set_new(json, "evidence",
                            json_pack("{s:s, s:o, s:I, s:o, s:s?}", "type",
                                      evidence_names[evidence->type], "values",
                                      values_to_json(evidence->values), "maybe",
                                      (json_int_t)evidence->maybe, "note",
                                      message_to_json(evidence->note), "run", evidence->run));
    return json;
}

Key *key_from_json(const json_t *json)
{
    g_autoptr(Key) key = key_new();
    values_from_json(key->right, json, "right");
    key->other_model = json_object_get(json, "hardware") ? MODEL_HARDWARE : MODEL_TEXTBOOK;
    values_from_json(key->other, json,
                     key->other_model == MODEL_HARDWARE ? "hardware" : "textbook");

    const json_t *seen = json_object_get(json, "evidence");
    Evidence *evidence = &key->evidence;
    for (EvidenceType type = EVIDENCE_MEASURED; type <= EVIDENCE_UNMEASURABLE; type++)
        if (g_strcmp0(json_get_text(seen, "type"), evidence_names[type]) == 0)
            evidence->type = type;
    values_from_json(evidence->values, seen, "values");
    evidence->maybe = (guint32)json_get_integer(seen, "maybe");
    evidence->note = message_from_json(json_object_get(seen, "note"));
    evidence->run = g_strdup(json_get_text(seen, "run"));
    return key->right->len > 0 ? g_steal_pointer(&key) : NULL;
}
