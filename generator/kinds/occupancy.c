/* Draws a launch backwards from its limiter: first the block's size and how many blocks are to fit,
 * then registers and shared memory that allow just so many if they are the limiter, and more if
 * they are not. A draw is kept if it has one limiter and the hardware's rounding matters as the
 * settings ask. */
#include "solver/kinds/occupancy.h"
#include "generator/draw.h"

/* Two fewer than the 32 blocks of a large SM: the probe's ballast takes one place, and a count that
 * reaches the card's own limit shows only that at least so many fit. */
enum { MOST_MEASURABLE_BLOCKS = 30 };

typedef struct {
    Limits limits; /* the lecturer's own */
    Model model;
    enum { ROUNDING_IDLE, ROUNDING_MATTERS, ROUNDING_ANY } rounding;
    OccupancyFind find;
} OccupancyOptions;

static const Field option_fields[] = {
    LIMITS_FIELDS(OccupancyOptions, limits),
    {"model", FIELD_WORD, offsetof(OccupancyOptions, model), .words = WORDS("textbook", "hardware"),
     .fallback = "textbook"},
    {"rounding", FIELD_WORD, offsetof(OccupancyOptions, rounding),
     .words = WORDS("idle", "matters", "any"), .fallback = "idle"},
    {"find", FIELD_WORD, offsetof(OccupancyOptions, find), .words = WORDS("occupancy", "threads"),
     .fallback = "occupancy"},
    {0},
};

/* There is a sort of task for each resource that can be the limit. */
static int sorts(const void *settings)
{
    return ((const OccupancyOptions *)settings)->find == FIND_THREADS ? 1 : RESOURCE_COUNT;
}

static Limits course_gpu(Random *random)
{
    Limits limits = {.sm_regs = 65536, .block_regs = 65536, .thread_regs = 255};
    limits.sm_warps = RANDOM_AMONG(random, 32, 64);
    limits.sm_blocks = RANDOM_AMONG(random, 16, 32);
    limits.sm_shared = RANDOM_AMONG(random, 32768, 65536);
    limits.block_shared = limits.sm_shared / 4 * 3;
    return limits;
}

static void choose_gpu(Draw *draw, const OccupancyOptions *options, Occupancy *task)
{
    const Target *target = draw_target(draw);
    if (target)
        draw_set_text(&task->device, "%s", target->device->name);
    Limits usual = target ? target->limits : course_gpu(draw->random);
    task->launch.device = device_find(task->device, NULL);
    task->launch.limits = options->limits;
    limits_fill(&task->launch.limits, &usual);
}

/* A block's share of `amount`, such that exactly `blocks` fit if it is `limiting`, and more if it
 * is not. 0 when there is no such share from `least` to `most`. */
static gint64 draw_need(Random *random, gint64 amount, gint64 blocks, bool limiting, gint64 least,
                        gint64 most)
{
    gint64 edge = amount / (blocks + 1);
    gint64 low = MAX(least, limiting ? edge + 1 : edge / 5);
    gint64 high = MIN(most, limiting ? amount / blocks : edge);
    return low <= high ? random_between(random, low, high) : 0;
}

static bool draw_launch(Draw *draw, LaunchNeeds *launch)
{
    enum { LEAST_REGS = 8, LEAST_SHARED_BYTES = 100, SHARED_STEP_BYTES = 20 };
    Random *random = draw->random;
    const Limits *limits = &launch->limits;
    Resource limiter = draw->sort;

    gint64 most_warps = MIN(launch->device->block_threads / WARP_SIZE, limits->sm_warps);
    if (limiter == RESOURCE_BLOCKS)
        most_warps = MIN(most_warps, limits->sm_warps / (limits->sm_blocks + 1));
    if (most_warps == 0)
        return false;
    gint64 warps = random_between(random, 1, most_warps);
    launch->threads = warps * WARP_SIZE - random_between(random, 1, WARP_SIZE - 1);

    gint64 blocks = MIN(limits->sm_warps / warps, limits->sm_blocks);
    if (limiter == RESOURCE_REGISTERS || limiter == RESOURCE_SHARED)
        blocks = random_between(random, 1, MAX(blocks - 1, 1));
    launch->regs = draw_need(random, limits->sm_regs / (warps * WARP_SIZE), blocks,
                             limiter == RESOURCE_REGISTERS, LEAST_REGS, limits->thread_regs);
    launch->shared_bytes = draw_need(random, limits->sm_shared, blocks, limiter == RESOURCE_SHARED,
                                     LEAST_SHARED_BYTES, limits->block_shared);
    launch->shared_bytes -= launch->shared_bytes % SHARED_STEP_BYTES;
    return launch->threads >= WARP_SIZE / 2 && launch->regs > 0 && launch->shared_bytes > 0;
}

static bool draw_kernel(Random *random, LaunchNeeds *launch)
{
    const Limits *limits = &launch->limits;
    gint64 full_regs = limits->sm_regs / (limits->sm_warps * WARP_SIZE);
    launch->regs = random_between(random, full_regs / 2 + 1, 3 * full_regs + 1);
    launch->shared_bytes = limits->sm_shared / random_between(random, 2, 12);
    launch->shared_bytes -= random_between(random, 0, launch->shared_bytes / 8);
    launch->shared_bytes -= launch->shared_bytes % 20;
    return launch->regs <= limits->thread_regs && launch->shared_bytes <= limits->block_shared;
}

static bool draw(Draw *draw, const void *settings, void *params)
{
    const OccupancyOptions *options = settings;
    Occupancy *task = params;
    choose_gpu(draw, options, task);
    task->model = options->model;
    if (options->find != FIND_THREADS)
        return draw_launch(draw, &task->launch);
    task->find = FIND_THREADS;
    return draw_kernel(draw->random, &task->launch);
}

static bool models_differ(const Problem *problem)
{
    for (int result = 0; problem->kind->results[result].name; result++) {
        g_autoptr(Question) question = problem_question(problem, result, "", NULL);
        g_autoptr(Key) key = problem_key(problem, question);
        if (key && key->other->len > 0)
            return true;
    }
    return false;
}

static bool has_one_limiter(const Draw *draw, const OccupancyOptions *options,
                            const Occupancy *task)
{
    const LaunchNeeds *launch = &task->launch;
    Residency right = residency_count(launch, task->model);
    Residency other =
        residency_count(launch, task->model == MODEL_TEXTBOOK ? MODEL_HARDWARE : MODEL_TEXTBOOK);
    if (right.limiters != 1U << draw->sort || right.blocks < 1 || other.blocks < 1 ||
        right.blocks > MOST_MEASURABLE_BLOCKS)
        return false;
    if (options->rounding != ROUNDING_IDLE)
        return options->rounding == ROUNDING_ANY || other.blocks != right.blocks;

    /* Some textbooks count a block's registers by its threads, not by its whole warps. */
    Residency by_threads = residency_count(launch, MODEL_TEXTBOOK);
    by_threads.allowed[RESOURCE_REGISTERS] =
        launch->limits.sm_regs / (launch->threads * launch->regs);
    residency_settle(&by_threads);
    return other.blocks == right.blocks && other.limiters == right.limiters &&
           by_threads.blocks == right.blocks && by_threads.limiters == right.limiters;
}

static bool suits(const Draw *draw, const void *settings, const void *params)
{
    const OccupancyOptions *options = settings;
    return options->find == FIND_THREADS || has_one_limiter(draw, options, params);
}

static bool suits_solved(const void *settings, const Problem *problem)
{
    enum { MOST_BEST_SIZES = 3 };
    const OccupancyOptions *options = settings;
    if (options->find != FIND_THREADS)
        return true;

    int result = kind_result(problem->kind, "best_threads");
    g_autoptr(Question) question = problem_question(problem, result, "", NULL);
    g_autoptr(Key) key = problem_key(problem, question);
    return key && key->right->len <= MOST_BEST_SIZES &&
           (options->rounding == ROUNDING_ANY ||
            models_differ(problem) == (options->rounding == ROUNDING_MATTERS));
}

static const char *asks(const void *params)
{
    return ((const Occupancy *)params)->find == FIND_THREADS ? "best_threads, occupancy"
                                                             : "occupancy, limits";
}

static void state(const void *params, const Wording *wording, Doc *doc)
{
    const Occupancy *task = params;
    const Device *device = task->launch.device;
    const char *rules = task->model == MODEL_TEXTBOOK     ? "occupancy.rules.textbook"
                        : residency_regs_by_block(device) ? "occupancy.rules.by-block"
                                                          : "occupancy.rules.by-warp";
    g_autoptr(Message) model =
        MESSAGE(rules, ARG("reg-unit", device->reg_unit), ARG("parts", device->reg_partitions),
                ARG("warp-unit", residency_warp_unit(device)),
                ARG("shared-unit", device->shared_unit), ARG("reserved", device->shared_reserved));
    FIELDS_ADD(kind_occupancy.fields, task, wording, doc, "occupancy.statement",
               ARG("rules", model), ARG("block-threads", device->block_threads));
}

const Drawer drawer_occupancy = {
    .kind = &kind_occupancy,
    .options = option_fields,
    .options_size = sizeof(OccupancyOptions),
    .sorts = sorts,
    .draw = draw,
    .asks = asks,
    .state = state,
    .suits = suits,
    .suits_solved = suits_solved,
};
