#include "grader/labs/lab_mark.h"

#include "exam/record/lab_runs.h"
#include "grader/quote.h"
#include "solver/labs/timing.h"

/* What the record holds about a program on a lab. */
typedef struct {
    const Exam *exam;
    const LabAnswer *answer;
    const Lab *lab;
    const LabRun *run;
    const LabTiming *timing; /* NULL until a card has run it */
} LabEvidence;

static void part_clear(void *data)
{
    message_free(((LabPart *)data)->note);
}

bool lab_question_is_report(const Question *question)
{
    return g_str_equal(question->name, "report");
}

bool lab_mark_is_unrun(const Mark *mark)
{
    return mark->note && g_str_equal(mark->note->key, "lab-mark.not-run");
}

static LabPart wait_for_run(const LabEvidence *evidence)
{
    g_autofree char *tests = lab_answer_tests(evidence->exam, evidence->lab);
    g_autoptr(Message) obstacle = record_lab_obstacle(evidence->exam->record, tests);
    return (LabPart){.wait = LAB_WAITS_FOR_RUN,
                     .note = MESSAGE("lab-mark.not-run", ARG("cause", obstacle),
                                     ARG("dir", evidence->exam->dir))};
}

static const char *mistake_of(const LabRun *run)
{
    return run->mistake ? g_intern_string(run->mistake->key) : NULL;
}

static LabPart mark_output(const LabRun *run)
{
    guint passed = 0;
    ARRAY_FOREACH (const CaseResult, each, run->cases)
        passed += !each->failure;
    return (LabPart){
        .share = run->output_share,
        .mistake = run->output_share < 1 ? mistake_of(run) : NULL,
        .note = MESSAGE("lab-mark.passed", ARG("passed", passed), ARG("cases", run->cases->len))};
}

static LabPart mark_technique(const LabRun *run)
{
    LabPart part = {.share = run->technique_share, .mistake = mistake_of(run)};
    ARRAY_FOREACH (const TechniqueResult, technique, run->techniques)
        if (technique->share < 1)
            quote_append(&part.note, "lab-mark.sentences", message_copy(technique->account));
    part.note = part.note ?: MESSAGE("lab-mark.technique-used");
    return part;
}

static LabPart mark_speed(const LabEvidence *evidence)
{
    const LabTiming *timing = evidence->timing;
    if (timing && !lab_timing_is_right(timing))
        return (LabPart){.note = MESSAGE("lab-mark.only-if-right")};
    if (timing)
        return (LabPart){.share = lab_timing_share(timing),
                         .note = MESSAGE("lab-gpu.ratio", ARG("card", timing->card),
                                         ARG("ratio", lab_timing_ratio(timing)))};
    return (LabPart){.wait = LAB_WAITS_FOR_RUN,
                     .note = MESSAGE("lab-mark.not-timed", ARG("dir", evidence->exam->dir))};
}

/* Only what a card could see too: it checks the output, and is blind to races and stray accesses.
 */
static Message *emulator_failure(const LabEvidence *evidence)
{
    ARRAY_FOREACH (const CaseResult, each, evidence->run->cases) {
        if (!each->has_right_output) {
            g_autofree char *sizes = lab_case_text(evidence->lab, &each->sizes);
            return MESSAGE("lab-gpu.at-sizes", ARG("sizes", sizes), ARG("cause", each->failure));
        }
    }
    return message_copy(evidence->run->reason);
}

/* Both results, when one of the card and the emulator finds the program right and the other wrong.
 * Work done on the CPU is no such case: that its output is right was never in doubt. */
static Message *find_disagreement(const LabEvidence *evidence)
{
    const LabRun *run = evidence->run;
    const LabTiming *timing = evidence->timing;
    if (!run || !timing || lab_run_needs_person(run) || run->end == LAB_ON_CPU)
        return NULL;
    g_autoptr(Message) on_card = lab_timing_failure(timing, evidence->lab);
    g_autoptr(Message) emulated = emulator_failure(evidence);
    if (on_card && run->output_share >= 1)
        return MESSAGE("lab-gpu.only-card-fails", ARG("card", timing->card), ARG("cause", on_card));
    if (emulated && !on_card)
        return MESSAGE("lab-gpu.only-emulator-fails", ARG("card", timing->card),
                       ARG("cause", emulated));
    return NULL;
}

static LabPart mark_question(const LabEvidence *evidence, const Question *question)
{
    const LabRun *run = evidence->run;
    if (lab_question_is_report(question))
        return (LabPart){0};
    if (!run)
        return wait_for_run(evidence);
    if (lab_run_needs_person(run))
        return (LabPart){.wait = LAB_WAITS_FOR_PERSON, .note = message_copy(run->reason)};
    if (run->end != LAB_RAN)
        return (LabPart){.note = message_copy(run->reason)};
    if (g_str_equal(question->name, "output"))
        return mark_output(run);
    if (run->output_share < 1)
        return (LabPart){.note = MESSAGE("lab-mark.only-if-right")};
    return g_str_equal(question->name, "speed") ? mark_speed(evidence) : mark_technique(run);
}

GArray *lab_mark(const Exam *exam, const Lab *lab, const LabAnswer *answer)
{
    g_autoptr(LabRun) run = lab_run_stored(exam, lab, answer->sources);
    g_autoptr(LabTiming) timing = lab_timing_stored(exam->record, lab, answer->sources);
    LabEvidence evidence = {
        .exam = exam, .answer = answer, .lab = lab, .run = run, .timing = timing};
    g_autoptr(Message) disagreement = find_disagreement(&evidence);
    GArray *parts = ARRAY_NEW(LabPart, part_clear);
    PTR_ARRAY_FOREACH (const Question, question, answer->task->questions) {
        LabPart part = mark_question(&evidence, question);
        if (disagreement && !lab_question_is_report(question)) {
            part_clear(&part);
            part.wait = LAB_WAITS_FOR_PERSON;
            part.note = message_copy(disagreement);
        }
        g_array_append_val(parts, part);
    }
    return parts;
}
