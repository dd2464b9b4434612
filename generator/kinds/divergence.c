#include "solver/kinds/divergence.h"
#include "base/regex.h"

#include "generator/draw.h"
#include "solver/extent.h"

typedef enum { MIDDLE, ENDS, PERIOD, STRIPES, REDUCTION, CORNER, SORTS } ConditionSort;

/* Now and then a bound falls between two warps, where it splits neither. */
static gint64 draw_bound(Random *random, gint64 low, gint64 high)
{
    gint64 bound = random_between(random, low, high);
    return random_chance(random, 1, 4) ? round_up(bound, WARP_SIZE) : bound;
}

/* A reduction's step splits every warp that it enters, so two answers are equal unless some warps
 * are let in whole. */
static void draw_bounds(const Draw *draw, Divergence *task)
{
    Random *random = draw->random;
    ConditionSort sort = (ConditionSort)draw->sort;
    gint64 threads = task->block[0];
    gint64 low = draw_bound(random, 4, threads / 2 - WARP_SIZE);
    gint64 high = draw_bound(random, threads / 2 + 4, threads - WARP_SIZE);
    if (sort == MIDDLE)
        draw_set_text(&task->condition, "tid >= %d && tid < %d", (int)low, (int)high);
    else if (sort == ENDS)
        draw_set_text(&task->condition, "tid < %d || tid >= %d", (int)low, (int)high);
    else if (draw->distinct_answers)
        draw_set_text(&task->condition, "tid < %d || (tid < %d && tid %% %d == 0)", (int)low,
                      (int)high, (int)RANDOM_AMONG(random, 2, 4, 8, 16));
    else
        draw_set_text(&task->condition, "tid < %d && tid %% %d == 0", (int)high,
                      (int)RANDOM_AMONG(random, 2, 4, 8, 16));
}

static void draw_period(Random *random, Divergence *task)
{
    int period = (int)RANDOM_AMONG(random, 64, 80, 96, 128, 160);
    int bound = 2 * (int)random_between(random, 3, period / 2 - 3);
    draw_set_text(&task->condition, "tid %% %d %s %d", period,
                  random_chance(random, 1, 2) ? "<" : ">=", bound);
}

static void draw_stripes(Random *random, Divergence *task)
{
    int width = (int)RANDOM_AMONG(random, 8, 16, 20, 24, 40, 48, 56);
    int stripes = (int)random_between(random, 2, 6);
    draw_set_text(&task->condition, "tid / %d %% %d == %d", width, stripes,
                  (int)random_between(random, 0, stripes - 1));
}

static void draw_corner(Random *random, Divergence *task)
{
    task->block[0] = RANDOM_AMONG(random, 8, 16, 16, 32);
    task->block[1] = RANDOM_AMONG(random, 8, 12, 16);
    int columns = (int)random_between(random, 2, task->block[0] - 1);
    int rows = (int)random_between(random, 2, task->block[1] - 1);
    draw_set_text(&task->condition, "threadIdx.x < %d %s threadIdx.y < %d", columns,
                  random_chance(random, 1, 2) ? "&&" : "||", rows);
}

static bool draw(Draw *draw, const void *options G_GNUC_UNUSED, void *params)
{
    Divergence *task = params;
    Random *random = draw->random;
    task->blocks = random_between(random, 2, 20);
    task->block[0] = RANDOM_AMONG(random, 128, 160, 192, 224, 256, 320, 384);
    task->block[1] = task->block[2] = 1;
    if (draw->sort == PERIOD)
        draw_period(random, task);
    else if (draw->sort == STRIPES)
        draw_stripes(random, task);
    else if (draw->sort == CORNER)
        draw_corner(random, task);
    else
        draw_bounds(draw, task);
    return true;
}

/* With no divergent warp, two of the three answers could be guessed. */
static bool suits(const Draw *draw G_GNUC_UNUSED, const void *options G_GNUC_UNUSED,
                  const void *params)
{
    return ((const Divergence *)params)->all.divergent_warps > 0;
}

static const char *asks(const void *params G_GNUC_UNUSED)
{
    return "divergent_warps, entering_warps, active_share";
}

static void state(const void *params, const Wording *wording, Doc *doc)
{
    const Divergence *task = params;
    g_autofree char *block = extent_code(task->block);
    WORDING_ADD(wording, doc, "divergence.statement", ARG("condition", task->condition),
                ARG("blocks", task->blocks), ARG("block", block),
                ARG("uses-tid", strstr(task->condition, "tid") != NULL),
                ARG("uses-i", g_regex_match(REGEX("\\bi\\b"), task->condition, 0, NULL)),
                ARG("may-be-negative", strchr(task->condition, '-') != NULL),
                ARG("flat", extent_axes(task->block) == 1),
                ARG("short-warp", extent_volume(task->block) % WARP_SIZE != 0));
}

const Drawer drawer_divergence = {
    .kind = &kind_divergence,
    .sort_count = SORTS,
    .draw = draw,
    .asks = asks,
    .state = state,
    .suits = suits,
};
