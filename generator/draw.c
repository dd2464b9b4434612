/* Draws, solves and rejects: generator/draw.h, and the drawing half of generator/slot.h. */
#include "exam/settings/parse.h"
#include "generator/slot.h"

const Target *draw_target(Draw *draw)
{
    const GArray *targets = draw->targets;
    return targets->len == 0
               ? NULL
               : &g_array_index(targets, Target, random_between(draw->random, 0, targets->len - 1));
}

void draw_set_text(char **param, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    char *text = g_strdup_vprintf(format, values);
    va_end(values);
    g_free(*param);
    *param = text;
}

int slot_asked(const Slot *slot, const Problem *problem, bool by_default,
               int asked[KIND_MAX_RESULTS])
{
    g_auto(GStrv) names =
        parse_list(slot->asks && !by_default ? slot->asks : slot->drawer->asks(problem->params));
    int count = 0;
    for (; names[count]; count++)
        asked[count] = kind_result(problem->kind, names[count]);
    return count;
}

static bool is_fair_question(const Problem *problem, int result)
{
    /* A bare number up to 1 is read as a fraction, so a smaller answer could not be typed. */
    static const Fraction least_percent = {2, 1};
    const Value *right = problem_value(problem, result);
    if (!right || (problem->kind->results[result].type == &answer_percentage &&
                   fraction_compare(right->number, least_percent) < 0))
        return false;

    g_autoptr(Question) question = problem_question(problem, result, "", NULL);
    g_autoptr(Key) key = problem_key(problem, question);
    for (guint i = 0; i < problem->findings->len; i++) {
        const Finding *finding = &g_array_index(problem->findings, Finding, i);
        if (finding->role == FINDING_MISTAKE && finding->result == result &&
            answer_could_pass(question, &finding->value, key->right))
            return false;
    }
    return true;
}

static bool is_fair(const Slot *slot, const Problem *problem)
{
    int asked[KIND_MAX_RESULTS], count = slot_asked(slot, problem, slot->pinned != NULL, asked);
    for (int i = 0; i < count; i++)
        if (!is_fair_question(problem, asked[i]))
            return false;
    return true;
}

Problem *slot_draw(const Slot *slot, Draw *draw, int attempts)
{
    const Drawer *drawer = slot->drawer;
    draw->targets = slot->targets;
    for (draw->attempt = 0; draw->attempt < attempts; draw->attempt++) {
        g_autoptr(Problem) problem = problem_new(drawer->kind);
        if (drawer->draw(draw, slot->options, problem->params) && problem_solve(problem, NULL) &&
            (!drawer->suits || drawer->suits(draw, slot->options, problem)) &&
            is_fair(slot, problem))
            return g_steal_pointer(&problem);
    }
    return NULL;
}
