/* The task on bank conflicts: its load, its answers by emulator/rules/banks.h, and the mistakes
 * that students make in them. */
#include "solver/kinds/banks.h"

#include "base/error.h"

enum { DEGREE, PASSES, PADDING };
enum { MAX_TILE_SIDE = 1 << 12 };

static const Field fields[] = {
    {"device", FIELD_TEXT, offsetof(Banks, device), .fallback = "5.0"},
    {"words", FIELD_NUMBERS, offsetof(Banks, words), 1, ACCESS_MAX_OFFSET / BANK_WORD_BYTES},
    {"width", FIELD_INTEGER, offsetof(Banks, width), 1, MAX_TILE_SIDE},
    {"row", FIELD_TEXT, offsetof(Banks, row)},
    {"column", FIELD_TEXT, offsetof(Banks, column)},
    ACCESS_FIELDS(Banks),
    {0},
};

static const Choice degrees[] = {
    {"1", "option.degree.1", 1},
    {"2", "option.degree.2", 2},
    {"4", "option.degree.4", 4},
    {"8", "option.degree.8", 8},
    {"16", "option.degree.16", 16},
    {"32", "option.degree.32", 32},
    {0},
};

static const Result results[] = {
    [DEGREE] = {"degree", &answer_integer, degrees},
    [PASSES] = {"passes", &answer_integer},
    [PADDING] = {"padding", &answer_integer},
    {0},
};

static Access tile_load(const gint64 *rows, const gint64 *columns, gint64 width, gint64 bytes)
{
    Access load = {bytes, {WARP_SIZE}};
    for (int lane = 0; lane < WARP_SIZE; lane++)
        load.offsets.at[lane] = (rows[lane] * width + columns[lane]) * bytes;
    return load;
}

Access banks_padded(const Banks *task, gint64 padding)
{
    return tile_load(task->rows, task->columns, task->width + padding, task->load.bytes);
}

/* A row that is longer by a whole turn of the banks falls on the same ones. */
static gint64 paddings_to_try(const Banks *task)
{
    return task->row ? task->banks * BANK_WORD_BYTES / task->load.bytes : 0;
}

gint64 banks_least_padding(const Banks *task)
{
    for (gint64 padding = 0; padding < paddings_to_try(task); padding++) {
        Access load = banks_padded(task, padding);
        if (banks_conflict(access_request(&load), task->banks).degree == 1)
            return padding;
    }
    return UNSET;
}

static bool complete_words(Banks *task, GError **error)
{
    if (task->words.count != WARP_SIZE)
        return FAIL(error, "access.count", ARG("name", "words"), ARG("count", task->words.count));
    if (task->access.bytes != BANK_WORD_BYTES || task->access.offsets.count > 0)
        return FAIL(error, "access.two-ways");
    task->load = (Access){BANK_WORD_BYTES, {WARP_SIZE}};
    for (int lane = 0; lane < WARP_SIZE; lane++)
        task->load.offsets.at[lane] = (task->words.at[lane] - 1) * BANK_WORD_BYTES;
    return true;
}

static bool complete_tile(Banks *task, GError **error)
{
    const char *missing = !task->row ? "row" : !task->column ? "column" : "width";
    if (!task->row || !task->column || task->width == UNSET)
        return FAIL(error, "field.missing", ARG("name", missing));
    if (!access_evaluate(task->row, task->rows, error) ||
        !access_evaluate(task->column, task->columns, error))
        return false;

    gint64 elements[WARP_SIZE];
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        if (task->columns[lane] >= task->width || task->rows[lane] >= MAX_TILE_SIDE)
            return FAIL(error, "banks.outside", ARG("thread", lane));
        elements[lane] = task->rows[lane] * task->width + task->columns[lane];
    }
    return access_set_elements(&task->access, elements, error);
}

static bool complete_load(Banks *task, GError **error)
{
    bool tile = task->row || task->column || task->width != UNSET;
    int ways = (task->words.count > 0) + tile + (task->access.index != NULL);
    if (ways > 1)
        return FAIL(error, "access.two-ways");
    if (ways == 0 && task->access.offsets.count == 0)
        return FAIL(error, "banks.no-load");
    if (task->words.count > 0)
        return complete_words(task, error);
    if ((tile && !complete_tile(task, error)) || !access_complete(&task->access, error))
        return false;
    task->load = (Access){task->access.bytes, task->access.offsets};
    return true;
}

static bool shares_a_word(const Access *load, int first_lane, int lanes)
{
    gint64 words[WARP_SIZE];
    for (int i = 0; i < lanes; i++) {
        words[i] = load->offsets.at[first_lane + i] / BANK_WORD_BYTES;
        if (access_is_repeat(words, i))
            return true;
    }
    return false;
}

/* 1.x broadcasts one word a pass and does not say which, so only a load that repeats no word in a
 * half-warp, or reads just one there, has a definite cost. */
static bool is_definite_on_1x(const Banks *task)
{
    for (int first = 0; first < WARP_SIZE; first += task->banks) {
        BankStacks stacks;
        banks_stack(access_request(&task->load), task->banks, first, task->banks, &stacks);
        int words = 0;
        for (int bank = 0; bank < task->banks; bank++)
            words += stacks.heights[bank];
        if (words != 1 && words != task->banks)
            return false;
    }
    return true;
}

static bool complete(void *params, GError **error)
{
    Banks *task = params;
    const Device *device = device_find(task->device, error);
    if (!device || !complete_load(task, error))
        return false;
    task->banks = banks_on_device(device);
    int major = device_major(device);
    if (major == 3)
        return FAIL(error, "banks.wide-banks", ARG("device", device->name));
    if (major < 3 && task->load.bytes > BANK_WORD_BYTES)
        return FAIL(error, "banks.old-wide-load", ARG("device", device->name));
    return major > 1 || is_definite_on_1x(task) || FAIL(error, "banks.old-broadcast");
}

static void add_threads_for_words(const Banks *task, GArray *findings)
{
    int lanes = banks_group_size(access_request(&task->load), task->banks), most = 0;
    bool broadcast = false;
    for (int first = 0; first < WARP_SIZE; first += lanes) {
        int threads[BANK_MOST] = {0};
        for (int lane = first; lane < first + lanes; lane++) {
            int count = ++threads[task->load.offsets.at[lane] / BANK_WORD_BYTES % task->banks];
            most = MAX(most, count);
        }
        broadcast = broadcast || shares_a_word(&task->load, first, lanes);
    }
    if (broadcast)
        finding_mistake(findings, DEGREE, "banks.mistake.broadcast", value_integer(most));
}

static void add_slip(GArray *findings, const char *mistake, Conflict conflict)
{
    finding_slip(findings, DEGREE, mistake, value_integer(conflict.degree));
}

static void add_mistakes(const Banks *task, GArray *findings)
{
    const Access *load = &task->load;
    add_threads_for_words(task, findings);
    if (banks_group_size(access_request(load), task->banks) < WARP_SIZE)
        finding_mistake(
            findings, DEGREE, "banks.mistake.whole-warp",
            value_integer(
                banks_conflict_in_groups(access_request(load), task->banks, WARP_SIZE).degree));
    if (load->bytes != BANK_WORD_BYTES) {
        Access as_words = {BANK_WORD_BYTES, load->offsets};
        for (int lane = 0; lane < WARP_SIZE; lane++)
            as_words.offsets.at[lane] = load->offsets.at[lane] / load->bytes * BANK_WORD_BYTES;
        add_slip(findings, "banks.mistake.element-size",
                 banks_conflict(access_request(&as_words), task->banks));
    }
    if (task->row) {
        Access swapped = tile_load(task->columns, task->rows, task->width, load->bytes);
        add_slip(findings, "banks.mistake.swapped",
                 banks_conflict(access_request(&swapped), task->banks));
    }
    if (load->bytes <= BANK_WORD_BYTES)
        add_slip(findings, "banks.mistake.bank-count",
                 banks_conflict(access_request(load),
                                task->banks == BANK_MOST ? BANK_MOST / 2 : BANK_MOST));
}

static void solve(const void *params, GArray *findings)
{
    const Banks *task = params;
    Conflict conflict = banks_conflict(access_request(&task->load), task->banks);
    finding_right(findings, DEGREE, value_integer(conflict.degree));
    finding_right(findings, PASSES, value_integer(conflict.passes));
    finding_slip(findings, PASSES, "banks.mistake.one-group", value_integer(conflict.degree));
    add_mistakes(task, findings);

    gint64 padding = banks_least_padding(task);
    if (padding != UNSET) {
        finding_right(findings, PADDING, value_integer(padding));
        finding_slip(findings, PADDING, "banks.mistake.always-one", value_integer(1));
        finding_slip(findings, PADDING, "banks.mistake.whole-width",
                     value_integer(task->width + padding));
        finding_slip(findings, PADDING, "banks.mistake.padding-bytes",
                     value_integer(padding * task->load.bytes));
    }
}

static void probe(const void *params, const GpuCard *card G_GNUC_UNUSED, GArray *probes)
{
    const Banks *task = params;
    if (task->banks != BANK_MOST)
        return;
    access_probe(&task->load, PROBE_BANKS, probes);
    for (gint64 padding = 1; padding < paddings_to_try(task); padding++) {
        Access load = banks_padded(task, padding);
        access_probe(&load, PROBE_BANKS, probes);
    }
}

static void observe(const void *params, Observation *observation)
{
    const Banks *task = params;
    if (task->banks != BANK_MOST) {
        observe_nothing(observation, MESSAGE("banks.unmeasurable"));
        return;
    }
    for (guint padding = 0; padding < observation->count; padding++) {
        const ProbeReading *reading = &observation->probes[padding].reading;
        if (reading->outcome != PROBE_EXACT) {
            observe_nothing(observation, observe_reason(reading->outcome));
            return;
        }
        g_autoptr(Message) note = MESSAGE("banks.timed", ARG("cycles", reading->banks.cycles),
                                          ARG("passes", reading->banks.passes));
        if (padding == 0) {
            observe_value(observation, DEGREE, EVIDENCE_MEASURED,
                          value_integer(reading->banks.degree), message_copy(note));
            observe_value(observation, PASSES, EVIDENCE_MEASURED,
                          value_integer(reading->banks.passes), message_copy(note));
        }
        if (reading->banks.degree == 1) {
            observe_value(observation, PADDING, EVIDENCE_MEASURED, value_integer(padding),
                          message_copy(note));
            return;
        }
    }
    /* No padding helped: evidence without a value, which contradicts any key. */
    observation->evidence[PADDING].type = EVIDENCE_MEASURED;
}

const Kind kind_banks = {
    .name = "banks",
    .params_size = sizeof(Banks),
    .fields = fields,
    .results = results,
    .complete = complete,
    .solve = solve,
    .explain = banks_explain,
    .figure = banks_figure,
    .probe = probe,
    .observe = observe,
};
