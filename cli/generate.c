#include "commands/papers/generate.h"
#include "base/array.h"
#include "cli/reissue.h"
#include "grader/quote.h"

typedef struct {
    char *format, *encoding, *only;
    bool numbered, reissue, dry_run, json;
} GenerateFlags;

static const Field fields[] = {
    {"format", FIELD_TEXT, offsetof(GenerateFlags, format)},
    {"encoding", FIELD_TEXT, offsetof(GenerateFlags, encoding)},
    {"numbered", FIELD_SWITCH, offsetof(GenerateFlags, numbered)},
    {"reissue", FIELD_SWITCH, offsetof(GenerateFlags, reissue)},
    {"only", FIELD_TEXT, offsetof(GenerateFlags, only)},
    {"dry-run", FIELD_SWITCH, offsetof(GenerateFlags, dry_run)},
    {"json", FIELD_SWITCH, offsetof(GenerateFlags, json)},
    {0},
};

static json_t *list_students(const GPtrArray *students)
{
    json_t *json = json_pack("{s:[]}", "students");
    for (guint i = 0; i < students->len; i++) {
        const Student *student = students->pdata[i];
        json_array_append_new(json_object_get(json, "students"),
                              json_pack("{s:o, s:o, s:o, s:i, s:s}", "id", json_text(student->id),
                                        "name", json_text(student->name), "group",
                                        json_text(student->group), "variant", student->variant,
                                        "paper", student->paper));
    }
    return json;
}

static void show_dry_run(const GenerateResult *result)
{
    PTR_ARRAY_FOREACH (const Student, student, result->newcomers) {
        g_autofree char *who = quote_student(student);
        SAY("generate.would-add", ARG("who", who), ARG("variant", student->variant));
    }
    ARRAY_FOREACH (const Correction, correction, result->corrections) {
        g_autofree char *was = quote_student(correction->was),
                        *now = quote_student(correction->now);
        SAY("generate.would-correct", ARG("was", was), ARG("now", now));
    }
    SAY("generate.would", ARG("new", result->counts.new_students),
        ARG("corrected", result->counts.corrected_students),
        ARG("papers", result->counts.new_papers));
}

static Status reissue_as_json(const ReissueRequest *request, Outcome *outcome, GError **error)
{
    g_autoptr(ReissueResult) result = command_reissue(request, outcome, error);
    Status status = cli_finish_quietly(outcome, result != NULL);
    if (!result)
        return status;
    g_autoptr(json_t) json = list_students(result->students);
    json_object_set_new(json, "applied", json_boolean(!request->generate.dry_run));
    json_object_set_new(json, "reissued", reissue_result_json(result));
    cli_print_json(json);
    return status;
}

Status run_generate(Call *call, GError **error)
{
    GenerateFlags flags;
    if (!cli_parse(call, fields, &flags, 1, 2, error))
        return STATUS_FAILED;
    GenerateRequest request = {
        .dir = call->words[0],
        .roster = call->words[1],
        .encoding = flags.encoding,
        .formats = flags.format,
        .numbered = flags.numbered,
        .dry_run = flags.dry_run,
    };
    if (flags.reissue)
        return (flags.json ? reissue_as_json : reissue_run)(
            &(ReissueRequest){.generate = request, .only = flags.only}, call->outcome, error);
    if (flags.only)
        return REFUSE_USAGE(error, "reissue.needs-flag", ARG("flag", "--only"));

    g_autoptr(GenerateResult) result = command_generate(&request, call->outcome, error);
    if (result && flags.dry_run && !flags.json)
        show_dry_run(result);
    if (!result || !flags.json)
        return cli_finish(call->outcome, result != NULL);
    Status status = cli_finish_quietly(call->outcome, true);
    g_autoptr(json_t) json = list_students(result->students);
    cli_print_json(json);
    return status;
}
