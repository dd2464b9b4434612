/* A warp's load fetches every aligned segment that any thread reads from, and its efficiency is the
 * share of those bytes that were asked for. 32 threads that read 4 bytes each, 8 bytes apart from
 * address 0, touch eight segments of 32 bytes and use 128 of their 256 bytes: 50%. */
#include "solver/kinds/coalescing.h"

#include "base/error.h"
#include "solver/access_figure.h"
#include "solver/follow.h"

enum { TRANSACTIONS, EFFICIENCY };

static const Field fields[] = {
    ACCESS_FIELDS(Coalescing),
    {"segment", FIELD_INTEGER, offsetof(Coalescing, segment), SECTOR_BYTES, LINE_BYTES,
     .fallback = "32"},
    {0},
};

static const Result results[] = {
    [TRANSACTIONS] = {"transactions", &answer_integer},
    [EFFICIENCY] = {"efficiency", &answer_percentage},
    {0},
};

static bool complete(void *params, GError **error)
{
    Coalescing *task = params;
    if (task->segment != SECTOR_BYTES && task->segment != LINE_BYTES)
        return FAIL(error, "coalescing.bad-segment", ARG("segment", task->segment));
    return access_complete(&task->access, error);
}

/* The pieces of `size` bytes, counted from `origin`, that the threads read from, in order. */
static Numbers touched(const Coalescing *task, gint64 origin, gint64 size)
{
    Numbers pieces = {0};
    pieces.count = sectors_list_pieces(access_request(&task->access), origin, size, pieces.at);
    return pieces;
}

int coalescing_transactions(const Coalescing *task)
{
    return touched(task, 0, task->segment).count;
}

static gint64 useful_bytes(const Coalescing *task)
{
    return sectors_useful_bytes(access_request(&task->access));
}

static Value efficiency(const Coalescing *task, gint64 transactions)
{
    return value_percent(useful_bytes(task), transactions * task->segment);
}

typedef void (*AddFinding)(GArray *findings, int result, const char *mistake, Value value);

typedef struct {
    AddFinding add;
    const char *mistake;
    gint64 transactions;
} Miscount;

static void solve(const void *params, GArray *findings)
{
    const Coalescing *task = params;
    gint64 segment = task->segment, bytes = task->access.bytes, useful = useful_bytes(task);
    Numbers segments = touched(task, 0, segment);
    finding_right(findings, TRANSACTIONS, value_integer(segments.count));
    finding_right(findings, EFFICIENCY, efficiency(task, segments.count));

    gint64 lowest = touched(task, 0, 1).at[0];
    gint64 span = segments.at[segments.count - 1] - segments.at[0] + 1;
    const Miscount miscounts[] = {
        {finding_slip, "coalescing.mistake.alignment", touched(task, lowest, segment).count},
        {finding_slip, "coalescing.mistake.packed", divide_up(useful, segment)},
        {finding_slip, "coalescing.mistake.span", span},
        {finding_slip, "coalescing.mistake.per-thread", WARP_SIZE},
        {task->access.index && bytes > 1 ? finding_mistake : NULL,
         "coalescing.mistake.element-size", touched(task, 0, segment * bytes).count},
        {0},
    };
    for (const Miscount *each = miscounts; each->add; each++) {
        each->add(findings, TRANSACTIONS, each->mistake, value_integer(each->transactions));
        each->add(findings, EFFICIENCY, each->mistake,
                  value_percent(useful, each->transactions * segment));
    }
    finding_slip(findings, TRANSACTIONS, "coalescing.mistake.segment",
                 value_integer(touched(task, 0, SECTOR_BYTES + LINE_BYTES - segment).count));
    if (useful < WARP_SIZE * bytes)
        finding_mistake(findings, EFFICIENCY, "coalescing.mistake.repeats",
                        value_percent(WARP_SIZE * bytes, segments.count * segment));
}

static void follow(const void *params, FollowRules *rules)
{
    follow_let_number(rules, "in_one", efficiency(params, 1).number);
    follow_let(rules, "efficiency", "in_one / transactions");
}

static void explain(const void *params, const Wording *wording, Doc *doc)
{
    const Coalescing *task = params;
    const gint64 *offsets = task->access.offsets.at;
    gint64 segments[WARP_SIZE], count = touched(task, 0, task->segment).count;
    for (int lane = 0; lane < WARP_SIZE; lane++)
        segments[lane] = offsets[lane] / task->segment;
    g_autoptr(Doc) table =
        access_table(wording, "access.offset", offsets, "coalescing.segment", segments);
    FIELDS_ADD(fields, task, wording, doc, "coalescing.steps", ARG("table", table),
               ARG("transactions", count), ARG("moved", count * task->segment),
               ARG("elements", useful_bytes(task) / task->access.bytes),
               ARG("useful", useful_bytes(task)),
               ARG("percent", fraction_to_double(efficiency(task, count).number)));
}

static Figure *figure(const void *params, const Wording *wording, FigureRoom room)
{
    const Coalescing *task = params;
    return access_figure_segments(access_request(&task->access), task->segment,
                                  wording_phrase(wording, "coalescing.legend"), room);
}

static void probe(const void *params, const GpuCard *card G_GNUC_UNUSED, GArray *probes)
{
    access_probe(&((const Coalescing *)params)->access, PROBE_SECTORS, probes);
}

static void observe(const void *params, Observation *observation)
{
    const Coalescing *task = params;
    const ProbeReading *reading = &observation->probes->reading;
    if (reading->outcome != PROBE_EXACT) {
        observe_nothing(observation, observe_reason(reading->outcome));
        return;
    }
    gint64 count =
        task->segment == SECTOR_BYTES ? reading->sectors.sectors : reading->sectors.lines;
    g_autoptr(Message) note =
        MESSAGE("coalescing.counted", ARG("sectors", reading->sectors.sectors),
                ARG("hit", reading->sectors.slowest_hit_cycles),
                ARG("miss", reading->sectors.fastest_miss_cycles));
    observe_value(observation, TRANSACTIONS, EVIDENCE_MEASURED, value_integer(count),
                  message_copy(note));
    observe_value(observation, EFFICIENCY, EVIDENCE_DERIVED,
                  count ? efficiency(task, count) : value_integer(0), message_copy(note));
}

const Kind kind_coalescing = {
    .name = "coalescing",
    .params_size = sizeof(Coalescing),
    .fields = fields,
    .results = results,
    .complete = complete,
    .solve = solve,
    .explain = explain,
    .figure = figure,
    .follow = follow,
    .probe = probe,
    .observe = observe,
};
