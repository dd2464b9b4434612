/* A slot is read from its section once, and then drawn from for every paper.
 *
 * Drawing is trial and rejection: the kind proposes parameters, the solver answers them, and the
 * draw is thrown away if a usual mistake would earn full marks. Reading a section makes trial draws
 * too, so that settings which allow no fair task are refused with their line. */
#include "generator/slot.h"

#include "base/array.h"
#include "base/error.h"
#include "exam/settings/parse.h"
#include "generator/pinned/pinned.h"
#include "generator/targets.h"
#include "solver/catalogue.h"
#include "solver/own/own_kind.h"

#define SLOT_KEYS WORDS(TASK_SETTINGS_KEYS, "ask", "table", "device")

static bool blame(const Exam *exam, const IniSection *section, const char *key, GError **error)
{
    const IniEntry *entry = key ? ini_entry(section, key) : NULL;
    return ini_locate(exam->settings->ini, entry ? entry->line : section->line, error);
}

/* Where a task's definition comes from. */
typedef struct {
    char *(*load)(const Slot *slot, const Exam *exam, GError **error); /* a GRefString */
    bool may_print; /* it may hold a program, whose printouts are stored with it */
} DefinitionSource;

static char *load_task_file(const Slot *slot, const Exam *exam, GError **error)
{
    if (catalogue_has(exam->dir, slot->settings->kind, error))
        return task_file_load(exam->dir, slot->settings->kind, exam->settings->language, error);
    if (error)
        blame(exam, slot->settings->section, "kind", error);
    return NULL;
}

static char *load_by_options(const Slot *slot, const Exam *exam, GError **error)
{
    char *text = slot->drawer->load_definition(slot->options, exam->dir, error);
    if (!text && error)
        blame(exam, slot->settings->section, NULL, error);
    return text;
}

static const DefinitionSource from_task_file = {.load = load_task_file, .may_print = true},
                              from_options = {.load = load_by_options};

static bool read_definition(Slot *slot, DefinitionSource source, const Exam *exam, json_t *facts,
                            GPtrArray *warnings, GError **error)
{
    g_autofree char *fact = g_strdup_printf("definition of task %d", slot->settings->number);
    const char *issued = json_get_text(facts, fact);
    bool stands = issued && !json_object_get(facts, FACT_FILES_MAY_CHANGE);
    g_autoptr(GRefString) now = source.load(slot, exam, stands ? NULL : error);
    g_autofree char *as_written = issued ? print_table_remove(issued) : NULL;
    bool is_same = issued && g_strcmp0(as_written, now) == 0;
    if (stands || is_same) {
        if (!is_same)
            g_ptr_array_add(warnings,
                            MESSAGE("task.files-changed", ARG("number", slot->settings->number)));
        slot->definition = definition_new(issued);
        return true;
    }
    if (!now)
        return false;

    g_autofree char *text =
        source.may_print ? print_pool_make(now, slot->pool, error) : g_strdup(now);
    if (!text)
        return false;
    json_object_set_new(facts, fact, json_string(text));
    slot->definition = definition_new(text);
    return true;
}

static bool has_task_file(const Exam *exam, const char *name)
{
    g_auto(GStrv) names = task_file_names(exam->dir);
    return g_strv_contains((const char *const *)names, name);
}

static bool read_kind(Slot *slot, const Exam *exam, json_t *facts, GPtrArray *warnings,
                      GError **error)
{
    slot->kind = kind_find(slot->settings->kind, NULL);
    if (slot->kind && has_task_file(exam, slot->kind->name))
        g_ptr_array_add(warnings, MESSAGE("task.file-unused", ARG("name", slot->kind->name)));
    if (!slot->kind && read_definition(slot, from_task_file, exam, facts, warnings, error))
        slot->kind = own_kind(slot->definition, error);
    slot->drawer = slot->kind ? drawer_of(slot->kind) : NULL;
    return slot->kind;
}

static bool check_asks(const Kind *kind, char **names, GError **error)
{
    const char *known[KIND_MAX_RESULTS + 1] = {0};
    for (int i = 0; kind->results[i].name; i++)
        known[i] = kind->results[i].name;
    if (!*names)
        return parse_fail_unknown("task.unknown-answer", "", known, error);

    guint32 seen = 0;
    for (; *names; names++) {
        int result = kind_result(kind, *names);
        if (result < 0)
            return parse_fail_unknown("task.unknown-answer", *names, known, error);
        if (seen >> result & 1)
            return FAIL(error, "task.asked-twice", ARG("name", *names));
        seen |= 1U << result;
    }
    return true;
}

static bool read_asks(Slot *slot, const Exam *exam, GError **error)
{
    const IniEntry *entry = ini_entry(slot->settings->section, "ask");
    if (!entry)
        return true;
    g_auto(GStrv) names = parse_list(entry->value);
    if (!check_asks(slot->kind, names, error))
        return blame(exam, slot->settings->section, "ask", error);
    for (char **name = names; *name; name++)
        slot->asks[slot->ask_count++] = kind_result(slot->kind, *name);
    return true;
}

static bool read_targets(Slot *slot, const Exam *exam, json_t *facts, GError **error)
{
    const IniSection *section = slot->settings->section;
    const IniEntry *own = ini_entry(section, "device");
    slot->targets = targets_read(own ? own->value : exam->settings->device, facts, error);
    return slot->targets ||
           blame(exam, own ? section : ini_section(exam->settings->ini, "exam"), "device", error);
}

/* Whether the entry steers the kind's draws, and is no flag of its tasks: `form = table`, or a list
 * to draw from such as `bytes = 4, 8`. */
static bool only_steers_draws(const Slot *slot, const IniEntry *entry, GPtrArray *warnings)
{
    const Drawer *drawer = slot->drawer;
    const Kind *kind = drawer->kind;
    if (!drawer->options || !fields_find(drawer->options, entry->key))
        return false;
    if (!fields_find(kind->fields, entry->key))
        return true;
    g_autoptr(Problem) blank = problem_new(kind);
    g_autofree void *options = fields_new(drawer->options, drawer->options_size);
    bool steers = !fields_set(kind->fields, blank->params, entry->key, entry->value, NULL) &&
                  fields_set(drawer->options, options, entry->key, entry->value, NULL);
    fields_clear(drawer->options, options);
    if (steers)
        g_ptr_array_add(warnings,
                        MESSAGE("columns.only-draws", ARG("number", slot->settings->number),
                                ARG("name", entry->key), ARG("value", entry->value)));
    return steers;
}

/* Beside a table, the section's other keys are flags for all of its rows. */
static json_t *read_defaults(const Slot *slot, const Exam *exam, GPtrArray *warnings,
                             GError **error)
{
    const Kind *kind = slot->kind;
    g_autoptr(Problem) blank = problem_new(kind);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_addv(builder, (const char **)SLOT_KEYS);
    ARRAY_FOREACH (const IniEntry, entry, slot->settings->section->entries)
        if (only_steers_draws(slot, entry, warnings))
            g_strv_builder_add(builder, entry->key);
    g_auto(GStrv) others = g_strv_builder_end(builder);
    if (!fields_read_section(kind->fields, blank->params, exam->settings->ini,
                             slot->settings->section, (const char *const *)others, error))
        return NULL;
    json_t *defaults = problem_params(blank);
    if (slot->targets->len > 0 && fields_find(kind->fields, "device"))
        json_object_set_new(defaults, "device",
                            json_string(g_array_index(slot->targets, Target, 0).device->name));
    return defaults;
}

static bool check_table_is_as_issued(const Slot *slot, json_t *facts, const char *name,
                                     const char *path, GError **error)
{
    g_autoptr(json_t) now = json_array();
    for (guint i = 0; i < slot->pinned->len; i++)
        json_array_append_new(now, problem_params(slot->pinned->pdata[i]));
    const json_t *issued = json_object_get(facts, name);
    for (size_t i = 0; i < json_array_size(issued); i++)
        if (!json_equal(json_array_get(issued, i), json_array_get(now, i)))
            return FAIL(error, "task.table-changed", ARG("file", path), ARG("variant", i + 1));
    json_object_set(facts, name, now);
    return true;
}

static bool read_table(Slot *slot, const Exam *exam, json_t *facts, GPtrArray *warnings,
                       GError **error)
{
    const IniEntry *entry = ini_entry(slot->settings->section, "table");
    if (slot->drawer->load_definition)
        return FAIL(error, "task.no-table", ARG("kind", slot->kind->name)) ||
               blame(exam, slot->settings->section, "table", error);
    if (own_kind_runs_program(slot->kind))
        return FAIL(error, "prints.no-table") ||
               blame(exam, slot->settings->section, "table", error);
    g_autoptr(json_t) defaults = read_defaults(slot, exam, warnings, error);
    if (!defaults)
        return false;
    g_autofree char *path =
        g_path_is_absolute(entry->value) ? g_strdup(entry->value) : exam_path(exam, entry->value);
    g_autofree char *fact = g_strdup_printf("table of task %d", slot->settings->number);
    slot->own_answers = own_answer_list_new();
    PinnedSetup setup = {.own_answers = slot->own_answers,
                         .count = (int)exam->settings->variants,
                         .section = slot->settings->section,
                         .defaults = defaults,
                         .is_issued = json_object_get(facts, fact) != NULL};
    slot->pinned = pinned_read(path, slot->kind, &setup, warnings, error);
    return slot->pinned && check_table_is_as_issued(slot, facts, fact, path, error);
}

static bool read_options(Slot *slot, const Exam *exam, json_t *facts, GPtrArray *warnings,
                         GError **error)
{
    static const Field none[] = {{0}};
    const Drawer *drawer = slot->drawer;
    const Field *fields = drawer->options ? drawer->options : none;
    slot->options = fields_new(fields, MAX(drawer->options_size, 1));
    if (!slot->pinned && !fields_read_section(fields, slot->options, exam->settings->ini,
                                              slot->settings->section, SLOT_KEYS, error))
        return false;
    if (drawer->load_definition &&
        !read_definition(slot, from_options, exam, facts, warnings, error))
        return false;
    DrawSetup setup = {exam->dir,
                       exam->settings->language,
                       slot->targets,
                       warnings,
                       definition_text(slot->definition),
                       .has_table = slot->pinned != NULL,
                       .only_choices = !json_object_get(facts, FACT_WHOLE_BANKS)};
    return !drawer->prepare || drawer->prepare(slot->options, &setup, error) ||
           blame(exam, slot->settings->section, NULL, error);
}

/* A sort counts when it turns up several times in far fewer attempts than a real draw may make.
 * The seed is fixed, so that settings work with every secret or with none. */
static Problem *try_sort(const Slot *slot, int sort)
{
    enum { TIMES = 3, ATTEMPTS = 3000 };
    Random random = random_seeded("", "", "trial");
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    Problem *problem = NULL;
    for (int i = 0; i < TIMES && (i == 0 || problem); i++) {
        problem_free(problem);
        problem = slot_draw(slot, &(Draw){&random, .sort = sort, .earlier = earlier}, ATTEMPTS);
    }
    return problem;
}

static bool check_answers(const Slot *slot, const Exam *exam, const Problem *problem, int *count,
                          GError **error)
{
    int asked[KIND_MAX_RESULTS], found = slot_asked(slot, problem, false, asked);
    for (int i = 0; i < found; i++)
        if (!problem_value(problem, asked[i]))
            return FAIL(error, "task.no-answer",
                        ARG("name", problem->kind->results[asked[i]].name)) ||
                   blame(exam, slot->settings->section, "ask", error);
    if (*count && *count != found)
        return FAIL(error, "task.uneven") || blame(exam, slot->settings->section, NULL, error);
    *count = found;
    return settings_check_points(exam->settings, slot->settings, found, error);
}

static Problem *blank_problem(const Slot *slot)
{
    Problem *problem = problem_new(slot->kind);
    problem_set_definition(problem, slot->definition);
    return problem;
}

static bool fail_unfair(const Slot *slot, const Problem *problem, GError **error)
{
    int asked[KIND_MAX_RESULTS], count = slot_asked(slot, problem, false, asked);
    const char *mistake;
    for (int i = 0; slot->drawer->blame && i < count; i++) {
        if (!problem_is_fair(problem, asked[i], &mistake)) {
            slot->drawer->blame(problem, asked[i], mistake, error);
            return FAIL_AROUND(error, "own-kind.no-draw");
        }
    }
    return FAIL(error, "task.no-fair-draw");
}

/* When the solver refuses every draw, its reason says more than that none was fair. */
static bool fail_to_draw(const Slot *slot, GError **error)
{
    enum { ATTEMPTS = 100 };
    Random random = random_seeded("", "", "trial");
    g_autoptr(GPtrArray) earlier = g_ptr_array_new();
    g_autoptr(Message) cause = NULL;
    for (Draw draw = {&random, slot->targets, .earlier = earlier}; draw.attempt < ATTEMPTS;
         draw.attempt++) {
        g_autoptr(Problem) problem = blank_problem(slot);
        g_autoptr(GError) refusal = NULL;
        if (!slot->drawer->draw(&draw, slot->options, problem->params))
            continue;
        if (problem_solve(problem, &refusal))
            return fail_unfair(slot, problem, error);
        cause = cause ? cause : error_message(refusal);
    }
    const char *refused = slot->drawer->blame ? "own-kind.no-draw" : "task.refused";
    return FAIL(error, cause ? refused : "task.no-fair-draw", ARG("cause", cause));
}

static bool find_sorts(Slot *slot, const Exam *exam, GError **error)
{
    const Drawer *drawer = slot->drawer;
    int answers = 0, sorts = drawer->sorts ? drawer->sorts(slot->options) : drawer->sort_count;
    for (gint64 sort = 0; sort < sorts; sort++) {
        g_autoptr(Problem) problem = try_sort(slot, (int)sort);
        if (problem && !slot->pinned && !check_answers(slot, exam, problem, &answers, error))
            return false;
        if (problem)
            g_array_append_val(slot->sorts, sort);
    }
    for (guint i = 0; slot->pinned && i < slot->pinned->len; i++)
        if (!check_answers(slot, exam, slot->pinned->pdata[i], &answers, error))
            return false;
    return answers > 0 || fail_to_draw(slot, error) ||
           blame(exam, slot->settings->section, NULL, error);
}

Slot *slot_new(Exam *exam, const TaskSettings *settings, PrintPoolSize pool, json_t *facts,
               GPtrArray *warnings, GError **error)
{
    g_autoptr(Slot) slot = g_new(Slot, 1);
    *slot = (Slot){settings, .pool = pool, .sorts = g_array_new(FALSE, FALSE, sizeof(gint64)),
                   .distinct_answers = exam->settings->distinct_answers};
    bool read = read_kind(slot, exam, facts, warnings, error) && read_asks(slot, exam, error) &&
                read_targets(slot, exam, facts, error) &&
                (!ini_entry(settings->section, "table") ||
                 read_table(slot, exam, facts, warnings, error)) &&
                read_options(slot, exam, facts, warnings, error) && find_sorts(slot, exam, error);
    return read ? g_steal_pointer(&slot) : NULL;
}

void slot_free(Slot *slot)
{
    if (!slot)
        return;
    if (slot->options && slot->drawer->release)
        slot->drawer->release(slot->options);
    if (slot->options && slot->drawer->options)
        fields_clear(slot->drawer->options, slot->options);
    g_free(slot->options);
    g_clear_pointer(&slot->targets, g_array_unref);
    g_clear_pointer(&slot->pinned, g_ptr_array_unref);
    g_clear_pointer(&slot->own_answers, g_array_unref);
    g_array_unref(slot->sorts);
    definition_unref(slot->definition);
    g_free(slot);
}

/* `list` is a drawer's: names as the kind spells them, with ", " between. */
static int find_results(const Kind *kind, const char *list, int found[KIND_MAX_RESULTS])
{
    int count = 0;
    for (const char *at = list; *at; at += strspn(at, ", ")) {
        size_t length = strcspn(at, ",");
        const Result *result = kind->results;
        while (result->name && (strncmp(result->name, at, length) != 0 || result->name[length]))
            result++;
        g_assert(result->name);
        found[count++] = (int)(result - kind->results);
        at += length;
    }
    return count;
}

int slot_asked(const Slot *slot, const Problem *problem, bool by_default,
               int asked[KIND_MAX_RESULTS])
{
    if (slot->ask_count > 0 && !by_default) {
        memcpy(asked, slot->asks, sizeof slot->asks);
        return slot->ask_count;
    }
    const char *list = slot->drawer->asks ? slot->drawer->asks(problem->params) : NULL;
    if (list)
        return find_results(problem->kind, list, asked);
    int count = 0;
    for (; problem->kind->results[count].name; count++)
        asked[count] = count;
    return count;
}

static bool is_fair(const Slot *slot, const Problem *problem)
{
    int asked[KIND_MAX_RESULTS], count = slot_asked(slot, problem, slot->pinned != NULL, asked);
    for (int i = 0; i < count; i++)
        if (!problem_is_fair(problem, asked[i], NULL))
            return false;
    return true;
}

/* Fills in and solves a blank problem. False when it will not do. */
static bool draw_once(const Slot *slot, Draw *draw, Problem *problem)
{
    const Drawer *drawer = slot->drawer;
    if (!drawer->draw(draw, slot->options, problem->params) || !problem_complete(problem, NULL) ||
        (drawer->suits && !drawer->suits(draw, slot->options, problem->params)))
        return false;
    problem_find_answers(problem);
    return (!drawer->suits_solved || drawer->suits_solved(slot->options, problem)) &&
           is_fair(slot, problem);
}

static bool is_number(const Problem *problem, int result)
{
    const AnswerType *type = problem->kind->results[result].type;
    return type == &answer_integer || type == &answer_decimal || type == &answer_percentage;
}

/* Whether the number that answers one question, copied into another, would be right there too. */
static bool shares_an_answer(const Slot *slot, const Problem *problem)
{
    int asked[KIND_MAX_RESULTS], all = slot_asked(slot, problem, slot->pinned != NULL, asked);
    int count = 0;
    for (int i = 0; i < all; i++)
        if (is_number(problem, asked[i]))
            asked[count++] = asked[i];
    for (int i = 0; count > 1 && i < count; i++) {
        g_autoptr(Question) question = problem_question(problem, asked[i], "", NULL);
        g_autoptr(Key) key = problem_key(problem, question);
        for (int j = 0; j < count; j++)
            if (j != i && answer_could_pass(question, problem_value(problem, asked[j]), key->right))
                return true;
    }
    return false;
}

/* Answers that are the same in so many fair draws are no accident: the settings make them so, as
 * with a load's degree and its passes. */
enum { MOST_COINCIDENCES = 100 };

Problem *slot_draw(const Slot *slot, Draw *draw, int attempts)
{
    draw->targets = slot->targets;
    draw->distinct_answers = slot->distinct_answers;
    Problem *fair = NULL;
    int coincidences = 0;
    for (draw->attempt = 0; draw->attempt < attempts; draw->attempt++) {
        g_autoptr(Problem) problem = blank_problem(slot);
        if (!draw_once(slot, draw, problem))
            continue;
        problem_free(fair);
        fair = g_steal_pointer(&problem);
        if (!slot->distinct_answers || !shares_an_answer(slot, fair) ||
            ++coincidences == MOST_COINCIDENCES)
            break;
    }
    return fair;
}
