/* The branch's condition is compiled once and evaluated for each thread, which gives every warp a
 * mask of the lanes that enter. A warp diverges when its mask is neither empty nor full. Unless the
 * condition uses blockIdx, one block is run and its counts are multiplied. */
#include "solver/kinds/divergence.h"

#include "base/error.h"
#include "document/figure.h"
#include "solver/extent.h"
#include "solver/follow.h"

enum { WARPS, DIVERGENT_WARPS, ENTERING_WARPS, ACTIVE_SHARE };
enum { MOST_THREADS = DIVERGENCE_MOST_WARPS * WARP_SIZE, MOST_BLOCKS = 1 << 14 };

static const Field fields[] = {
    {"condition", FIELD_TEXT, offsetof(Divergence, condition), .required = true},
    {"block", FIELD_DIMENSIONS, offsetof(Divergence, block), 1, MOST_THREADS, .required = true},
    {"blocks", FIELD_INTEGER, offsetof(Divergence, blocks), 1, MOST_BLOCKS, .fallback = "1"},
    {0},
};

static const Result results[] = {
    [WARPS] = {"warps", &answer_integer},
    [DIVERGENT_WARPS] = {"divergent_warps", &answer_integer},
    [ENTERING_WARPS] = {"entering_warps", &answer_integer},
    [ACTIVE_SHARE] = {"active_share", &answer_percentage},
    {0},
};

static int block_warps(const Divergence *task)
{
    return (int)divide_up(extent_volume(task->block), WARP_SIZE);
}

/* The last warp of a block may be short, which does not make it divergent. */
static int lanes_of(const Divergence *task, int warp)
{
    return (int)MIN(WARP_SIZE, extent_volume(task->block) - warp * WARP_SIZE);
}

static bool diverges(const Divergence *task, int warp, guint32 mask)
{
    return mask != 0 && __builtin_popcount(mask) < lanes_of(task, warp);
}

/* Adds one block to `tally`, and leaves the lanes that enter in `masks`. */
static bool run_block(const Divergence *task, gint64 block, guint32 *masks, BranchTally *tally,
                      GError **error)
{
    for (int warp = 0; warp < block_warps(task); warp++) {
        int lanes = lanes_of(task, warp);
        ThreadPlace places[WARP_SIZE];
        for (int lane = 0; lane < lanes; lane++) {
            places[lane] =
                (ThreadPlace){.block = block, .block_size = {task->block[0], task->block[1]}};
            extent_place(task->block, warp * WARP_SIZE + lane, places[lane].thread);
        }
        gint64 values[WARP_SIZE];
        expression_evaluate(&task->program, places, lanes, values);
        masks[warp] = 0;
        for (int lane = lanes - 1; lane >= 0; lane--) {
            if (values[lane] == EXPRESSION_UNDEFINED)
                return FAIL(error, "divergence.undefined", ARG("condition", task->condition),
                            ARG("thread", warp * WARP_SIZE + lane), ARG("block", block));
            masks[warp] |= (guint32)(values[lane] != 0) << lane;
        }
        tally->divergent_warps += diverges(task, warp, masks[warp]);
        tally->entering_warps += masks[warp] != 0;
        tally->active_lanes += __builtin_popcount(masks[warp]);
    }
    return true;
}

static bool complete(void *params, GError **error)
{
    Divergence *task = params;
    if (extent_volume(task->block) > MOST_THREADS)
        return FAIL(error, "divergence.big-block", ARG("most", MOST_THREADS));
    task->first = (BranchTally){0};
    if (!expression_compile(task->condition, &task->program, error) ||
        !run_block(task, 0, task->first_masks, &task->first, error))
        return false;

    task->blocks_differ = false;
    for (guint i = 0; i < task->program.count; i++)
        task->blocks_differ |= task->program.steps[i].op == OP_BLOCK_X && task->blocks > 1;
    gint64 alike = task->blocks_differ ? 1 : task->blocks;
    task->all = (BranchTally){alike * task->first.divergent_warps,
                              alike * task->first.entering_warps, alike * task->first.active_lanes};
    guint32 masks[DIVERGENCE_MOST_WARPS];
    for (gint64 block = alike; block < task->blocks; block++)
        if (!run_block(task, block, masks, &task->all, error))
            return false;
    return true;
}

static Value share_in(gint64 lanes, gint64 warps)
{
    return value_percent(lanes, warps * WARP_SIZE);
}

static void solve(const void *params, GArray *findings)
{
    const Divergence *task = params;
    BranchTally all = task->all;
    gint64 warps = task->blocks * block_warps(task);
    finding_right(findings, WARPS, value_integer(warps));
    finding_right(findings, DIVERGENT_WARPS, value_integer(all.divergent_warps));
    finding_right(findings, ENTERING_WARPS, value_integer(all.entering_warps));
    if (all.entering_warps == 0)
        return;
    finding_right(findings, ACTIVE_SHARE, share_in(all.active_lanes, all.entering_warps));

    finding_slip(findings, DIVERGENT_WARPS, "divergence.mistake.entering",
                 value_integer(all.entering_warps));
    finding_mistake(findings, DIVERGENT_WARPS, "divergence.mistake.every-warp",
                    value_integer(warps));
    finding_slip(findings, DIVERGENT_WARPS, "divergence.mistake.one-block",
                 value_integer(task->first.divergent_warps));
    finding_slip(findings, ENTERING_WARPS, "divergence.mistake.one-block",
                 value_integer(task->first.entering_warps));
    finding_slip(findings, ENTERING_WARPS, "divergence.mistake.whole-warps",
                 value_integer(all.entering_warps - all.divergent_warps));
    finding_slip(findings, ENTERING_WARPS, "divergence.mistake.packed",
                 value_integer(task->blocks * divide_up(task->first.active_lanes, WARP_SIZE)));
    if (all.entering_warps < warps)
        finding_mistake(findings, ACTIVE_SHARE, "divergence.mistake.all-threads",
                        share_in(all.active_lanes, warps));
    finding_mistake(
        findings, ACTIVE_SHARE, "divergence.mistake.inactive",
        share_in(all.entering_warps * WARP_SIZE - all.active_lanes, all.entering_warps));
}

static void follow(const void *params, FollowRules *rules)
{
    const Divergence *task = params;
    follow_let_number(rules, "in_one", share_in(task->all.active_lanes, 1).number);
    follow_let(rules, "active_share", "in_one / entering_warps");
}

static void explain(const void *params, const Wording *wording, Doc *doc)
{
    const Divergence *task = params;
    g_autoptr(Doc) group = doc_new();
    Doc *table = doc_add(group, DOC_TABLE, DOC_FOLDED);
    Doc *numbers = doc_add(table, DOC_ROW, DOC_PLAIN), *active = doc_add(table, DOC_ROW, DOC_PLAIN);
    doc_add_text(numbers, DOC_CELL, wording_phrase(wording, "divergence.row.warp"));
    doc_add_text(active, DOC_CELL, wording_phrase(wording, "divergence.row.active"));
    for (int warp = 0; warp < block_warps(task); warp++) {
        doc_add_number(numbers, warp);
        doc_add_number(active, __builtin_popcount(task->first_masks[warp]));
    }

    BranchTally all = task->all;
    g_autofree char *threads = extent_product(task->block);
    gint64 width = task->block[0];
    bool rows_fill_warps = extent_axes(task->block) == 2 && WARP_SIZE % width == 0;
    double percent =
        fraction_to_double(share_in(all.active_lanes, MAX(all.entering_warps, 1)).number);
    WORDING_ADD(wording, doc, "divergence.steps", ARG("threads", threads),
                ARG("block-warps", block_warps(task)), ARG("blocks", task->blocks),
                ARG("warps", task->blocks * block_warps(task)), ARG("table", group),
                ARG("warp-rows", rows_fill_warps ? WARP_SIZE / width : 0),
                ARG("differ", task->blocks_differ),
                ARG("first-divergent", task->first.divergent_warps),
                ARG("first-entering", task->first.entering_warps),
                ARG("first-active", task->first.active_lanes),
                ARG("divergent", all.divergent_warps), ARG("entering", all.entering_warps),
                ARG("active", all.active_lanes), ARG("percent", percent));
}

/* The lanes of each warp in block 0. A phone has room only for a sign beside one that diverges. */
static Figure *figure(const void *params, const Wording *wording, FigureRoom room)
{
    enum { TOP = 12, CELL = 10, ROW = 12 };
    static const struct {
        double left, lane, gap;
        const char *mark, *legend;
    } layouts[] = {
        [ROOM_PAPER] = {56, CELL, 1, "divergence.diverges", "divergence.legend"},
        [ROOM_LAPTOP] = {44, 9.5, 1, "divergence.diverges", "divergence.legend"},
        [ROOM_PHONE] = {40, 4.25, 0.5, "divergence.sign", "divergence.legend-with-sign"},
    };
    double left = layouts[room].left, step = layouts[room].lane, gap = layouts[room].gap;
    const Divergence *task = params;
    double bottom = TOP + block_warps(task) * ROW;
    Figure *picture = figure_new_in(room, bottom + 16);
    for (int lane = 0; lane < WARP_SIZE; lane += 4)
        figure_number(picture, left + (lane + 0.5) * step, 5, (FigureFont){7, ANCHOR_MIDDLE}, lane);

    for (int warp = 0; warp < block_warps(task); warp++) {
        guint32 mask = task->first_masks[warp];
        double top = TOP + warp * ROW, middle = top + CELL / 2.0;
        g_autofree char *label = WORDING_TEXT(wording, "divergence.warp", ARG("number", warp));
        figure_label(picture, left - 6, middle, (FigureFont){8, ANCHOR_END}, label);
        for (int lane = 0; lane < lanes_of(task, warp); lane++)
            figure_box(picture, left + lane * step + gap, top + 1, step - 2 * gap, CELL - 2,
                       mask >> lane & 1 ? FILL_DARK : FILL_NONE, STROKE_THIN);
        if (diverges(task, warp, mask))
            figure_label(picture, left + WARP_SIZE * step + 6, middle,
                         (FigureFont){8, .bold = true},
                         wording_phrase(wording, layouts[room].mark));
    }
    figure_legend(picture, left, bottom + 8, ANCHOR_START,
                  wording_phrase(wording, layouts[room].legend));
    return picture;
}

static void probe(const void *params, const GpuCard *card G_GNUC_UNUSED, GArray *probes)
{
    const Divergence *task = params;
    probe_add(probes, PROBE_BRANCH)->branch = (ProbeBranch){
        task->blocks, {task->block[0], task->block[1], task->block[2]}, task->program};
}

static void observe(const void *params G_GNUC_UNUSED, Observation *observation)
{
    const ProbeReading *reading = &observation->probes->reading;
    if (reading->outcome != PROBE_EXACT) {
        observe_nothing(observation, observe_reason(reading->outcome));
        return;
    }
    gint64 active = reading->branch.active_lanes, entering = reading->branch.entering_warps;
    const gint64 counts[] = {reading->branch.warps, reading->branch.divergent_warps, entering};
    for (int result = WARPS; result <= ENTERING_WARPS; result++)
        observe_value(observation, result, EVIDENCE_MEASURED, value_integer(counts[result]), NULL);
    observe_value(observation, ACTIVE_SHARE, EVIDENCE_DERIVED, share_in(active, MAX(entering, 1)),
                  MESSAGE("divergence.counted", ARG("active", active), ARG("entering", entering)));
}

const Kind kind_divergence = {
    .name = "divergence",
    .params_size = sizeof(Divergence),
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
