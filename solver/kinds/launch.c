#include "solver/kinds/launch.h"

#include "base/error.h"
#include "solver/extent.h"
#include "solver/residency.h"

/* clang-format off */
#define CALL_FIELDS(index, suffix)                                                                 \
    {"grid" suffix, FIELD_DIMENSIONS, offsetof(Launches, calls[index].grid), 0, G_MAXUINT32},      \
    {"block" suffix, FIELD_DIMENSIONS, offsetof(Launches, calls[index].block), 0, G_MAXUINT32},    \
    {"regs" suffix, FIELD_INTEGER, offsetof(Launches, calls[index].regs), 0, 1 << 16},             \
    {"shared" suffix, FIELD_INTEGER, offsetof(Launches, calls[index].shared_bytes), 0, G_MAXUINT32}
/* clang-format on */

static const Field fields[] = {
    {"device", FIELD_TEXT, offsetof(Launches, device), .fallback = "5.0"},
    {"block-threads", FIELD_INTEGER, offsetof(Launches, block_threads), 1, 1 << 20},
    {"max-block", FIELD_DIMENSIONS, offsetof(Launches, max_block), 1, 1 << 20},
    {"max-grid", FIELD_DIMENSIONS, offsetof(Launches, max_grid), 1, G_MAXINT32},
    {"block-shared", FIELD_INTEGER, offsetof(Launches, limits.block_shared), 1, 1 << 24},
    {"block-regs", FIELD_INTEGER, offsetof(Launches, limits.block_regs), 1, 1 << 24},
    {"thread-regs", FIELD_INTEGER, offsetof(Launches, limits.thread_regs), 1, 1 << 16},
    CALL_FIELDS(0, ""),
    CALL_FIELDS(1, "-b"),
    CALL_FIELDS(2, "-c"),
    CALL_FIELDS(3, "-d"),
    {0},
};

static const Choice yes_or_no[] = {{"yes", "launch.yes"}, {"no", "launch.no"}, {0}};

static const Choice verdicts[] = {
    [VERDICT_RUNS] = {"runs", "option.launch.valid", .unlisted = true},
    [VERDICT_THREADS] = {"threads", "option.launch.threads"},
    [VERDICT_BLOCK] = {"block", "option.launch.block"},
    [VERDICT_GRID] = {"grid", "option.launch.grid"},
    [VERDICT_SHARED] = {"shared", "option.launch.shared"},
    [VERDICT_REGISTERS] = {"registers", "option.launch.registers"},
    {0},
};

static const Result results[] = {
    [LAUNCH_VALID] = {"valid", &answer_choice, yes_or_no, .truth = true},
    [LAUNCH_VIOLATIONS] = {"violations", &answer_choice, verdicts, .several = true},
    [LAUNCH_OF_FIRST_CALL] = {"launch_a", &answer_choice, verdicts, .several = true},
    {"launch_b", &answer_choice, verdicts, .several = true},
    {"launch_c", &answer_choice, verdicts, .several = true},
    {"launch_d", &answer_choice, verdicts, .several = true},
    {0},
};

const char *launch_letter(int call)
{
    static const char *const letters[LAUNCH_MOST_CALLS] = {"A", "B", "C", "D"};
    return letters[call];
}

static bool is_mentioned(const KernelCall *call)
{
    return call->grid[0] != UNSET || call->block[0] != UNSET || call->regs != UNSET ||
           call->shared_bytes != UNSET;
}

static bool check_calls(Launches *task, GError **error)
{
    static const char *const suffixes[LAUNCH_MOST_CALLS] = {"", "-b", "-c", "-d"};
    task->count = LAUNCH_MOST_CALLS;
    while (task->count > 1 && !is_mentioned(&task->calls[task->count - 1]))
        task->count--;
    for (int i = 0; i < task->count; i++) {
        const KernelCall *call = &task->calls[i];
        if (call->grid[0] != UNSET && call->block[0] != UNSET)
            continue;
        g_autofree char *name =
            g_strconcat(call->grid[0] == UNSET ? "grid" : "block", suffixes[i], NULL);
        return FAIL(error, "field.missing", ARG("name", name));
    }
    return true;
}

static bool complete(void *params, GError **error)
{
    Launches *task = params;
    const Device *device = task->rules = device_find(task->device, error);
    if (!device)
        return false;
    if (task->block_threads == UNSET)
        task->block_threads = device->block_threads;
    if (task->max_block[0] == UNSET)
        memcpy(task->max_block, device->block_dimensions, sizeof task->max_block);
    if (task->max_grid[0] == UNSET)
        memcpy(task->max_grid, device->grid_dimensions, sizeof task->max_grid);
    limits_fill(&task->limits, &device->limits);
    task->limits.sm_regs = MAX(task->limits.block_regs, device->limits.sm_regs);
    return check_calls(task, error);
}

gint64 launch_threads(const KernelCall *call)
{
    return MIN(extent_volume(call->block), G_MAXINT32);
}

/* The first axis that is empty or over its limit, or -1. */
static int bad_axis(const gint64 size[3], const gint64 most[3])
{
    for (int axis = 0; axis < 3; axis++)
        if (size[axis] < 1 || size[axis] > most[axis])
            return axis;
    return -1;
}

static bool lacks_registers(const Launches *task, const KernelCall *call)
{
    LaunchNeeds launch = {task->rules, task->limits, MAX(launch_threads(call), 1),
                          MAX(call->regs, 0)};
    return residency_count(&launch, MODEL_HARDWARE).allowed[RESOURCE_REGISTERS] == 0;
}

guint32 launch_verdicts(const Launches *task, const KernelCall *call)
{
    guint32 broken = (launch_threads(call) > task->block_threads) << VERDICT_THREADS |
                     (bad_axis(call->block, task->max_block) >= 0) << VERDICT_BLOCK |
                     (bad_axis(call->grid, task->max_grid) >= 0) << VERDICT_GRID |
                     (call->shared_bytes > task->limits.block_shared) << VERDICT_SHARED |
                     lacks_registers(task, call) << VERDICT_REGISTERS;
    return broken ? broken : 1U << VERDICT_RUNS;
}

static LaunchVerdict first_verdict(const Launches *task, const KernelCall *call)
{
    return (LaunchVerdict)g_bit_nth_lsf(launch_verdicts(task, call), -1);
}

static void add_mistake(GArray *findings, int result, const char *mistake, LaunchVerdict verdict)
{
    finding_mistake(findings, result, mistake, value_choices(1U << verdict));
}

static void add_mistakes(const Launches *task, const KernelCall *call, int result, GArray *findings)
{
    static const char *const overlooked[VERDICT_COUNT] = {
        [VERDICT_THREADS] = "launch.mistake.product",
        [VERDICT_BLOCK] = "launch.mistake.total-only",
        [VERDICT_GRID] = "launch.mistake.grid",
        [VERDICT_SHARED] = "launch.mistake.shared",
        [VERDICT_REGISTERS] = "launch.mistake.registers",
    };
    LaunchVerdict verdict = first_verdict(task, call);
    bool axes_fit = bad_axis(call->block, task->max_block) < 0;
    if (verdict != VERDICT_RUNS && (verdict != VERDICT_THREADS || axes_fit))
        add_mistake(findings, result, overlooked[verdict], VERDICT_RUNS);
    if (verdict == VERDICT_THREADS && axes_fit)
        add_mistake(findings, result, "launch.mistake.axis", VERDICT_BLOCK);
    if (verdict == VERDICT_RUNS && launch_threads(call) == task->block_threads)
        add_mistake(findings, result, "launch.mistake.at-limit", VERDICT_THREADS);
    if (verdict == VERDICT_RUNS && extent_volume(call->grid) > G_MAXUINT16)
        add_mistake(findings, result, "launch.mistake.big-grid", VERDICT_GRID);
}

static void solve(const void *params, GArray *findings)
{
    const Launches *task = params;
    if (task->count == 1) {
        guint32 found = launch_verdicts(task, task->calls);
        finding_right(findings, LAUNCH_VALID, value_choices(found == 1U << VERDICT_RUNS ? 1 : 2));
        finding_right(findings, LAUNCH_VIOLATIONS, value_choices(found));
        add_mistakes(task, task->calls, LAUNCH_VIOLATIONS, findings);
        return;
    }
    for (int i = 0; i < task->count; i++) {
        const KernelCall *call = &task->calls[i];
        finding_right(findings, LAUNCH_OF_FIRST_CALL + i,
                      value_choices(1U << first_verdict(task, call)));
        add_mistakes(task, call, LAUNCH_OF_FIRST_CALL + i, findings);
    }
}

static Message *axes_step(const gint64 size[3], const gint64 most[3])
{
    int axis = bad_axis(size, most);
    if (axis < 0)
        return MESSAGE("launch.step.axes");
    return MESSAGE(size[axis] == 0 ? "launch.step.empty-axis" : "launch.step.long-axis",
                   ARG("axis", WORDS("x", "y", "z")[axis]), ARG("size", size[axis]),
                   ARG("most", most[axis]));
}

static Message *registers_step(const Launches *task, const KernelCall *call)
{
    if (call->regs <= 0)
        return NULL;
    gint64 threads = launch_threads(call), total = threads * call->regs;
    const char *key = call->regs > task->limits.thread_regs ? "launch.step.over-thread-regs"
                      : total > task->limits.block_regs     ? "launch.step.over-block-regs"
                      : lacks_registers(task, call)         ? "launch.step.over-when-rounded"
                                                            : "launch.step.registers";
    return MESSAGE(key, ARG("threads", threads), ARG("regs", call->regs), ARG("total", total),
                   ARG("thread-regs", task->limits.thread_regs),
                   ARG("block-regs", task->limits.block_regs));
}

static void explain(const void *params, const Wording *wording, Doc *doc)
{
    const Launches *task = params;
    for (int i = 0; i < task->count; i++) {
        const KernelCall *call = &task->calls[i];
        guint32 found = launch_verdicts(task, call);
        g_autofree char *product = extent_product(call->block);
        g_autoptr(Message) block = axes_step(call->block, task->max_block);
        g_autoptr(Message) grid = axes_step(call->grid, task->max_grid);
        g_autoptr(Message) registers = registers_step(task, call);
        WORDING_ADD(
            wording, doc_add(doc, DOC_GROUP, DOC_TOGETHER), "launch.steps",
            ARG("letter", task->count > 1 ? launch_letter(i) : NULL),
            ARG("verdict", wording_phrase(wording, verdicts[first_verdict(task, call)].key)),
            ARG("product", product), ARG("block-threads", task->block_threads),
            ARG("over-threads", found >> VERDICT_THREADS & 1), ARG("block-step", block),
            ARG("grid-step", grid), ARG("shared", MAX(call->shared_bytes, 0)),
            ARG("block-shared", task->limits.block_shared),
            ARG("over-shared", found >> VERDICT_SHARED & 1), ARG("registers-step", registers));
    }
}

const Kind kind_launch = {
    .name = "launch",
    .params_size = sizeof(Launches),
    .fields = fields,
    .results = results,
    .complete = complete,
    .solve = solve,
    .explain = explain,
    .probe = launch_probe,
    .observe = launch_observe,
};
