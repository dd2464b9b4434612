#include "exam/papers/paper_look.h"

#include "base/array.h"
#include "document/doc_room.h"
#include "exam/labs/lab.h"

struct PaperLook {
    const Exam *exam;
    Doc *above, *below; /* what stands around the stored heading */
    GPtrArray *points;  /* for each task, a run that follows its title */
};

static double task_points(const TaskSettings *task)
{
    return settings_points(task, 0, 1);
}

/* The failing grade goes without saying. */
static void add_scale(Doc *heading, const Exam *exam)
{
    const Settings *settings = exam->settings;
    double total = 0;
    PTR_ARRAY_FOREACH (const TaskSettings, task, settings->tasks)
        total += task_points(task);
    g_autoptr(GString) grades = g_string_new(NULL);
    for (guint i = 0; i + 1 < settings->scale->len; i++) {
        const GradeStep *step = &g_array_index(settings->scale, GradeStep, i);
        g_autofree char *grade = WORDING_TEXT(exam->wording, "paper.grade", ARG("name", step->name),
                                              ARG("percent", step->percent));
        g_string_append_printf(grades, "%s%s", i > 0 ? ", " : "", grade);
    }
    WORDING_ADD(exam->wording, heading, "paper.scale", ARG("points", total),
                ARG("grades", grades->str));
}

static void extend_heading(Paper *paper, const PaperLook *look)
{
    g_autoptr(Doc) stored = paper->heading;
    const Doc *const parts[] = {look->above, stored, look->below};
    paper->heading = doc_new();
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++)
        DOC_FOREACH (block, parts[i])
            doc_add_copy(paper->heading, block);
}

/* The stored instructions are those for any way of handing in. */
static void fit_instructions(Paper *paper, const Exam *exam)
{
    static const char *const keys[] = {[HAND_IN_CLASS] = "paper.instructions.class",
                                       [HAND_IN_FILE] = "paper.instructions.file",
                                       [HAND_IN_SITE] = "paper.instructions.site"};
    const char *key = keys[exam->settings->paper.hand_in];
    guint labs = paper_count_labs(paper);
    if (!key || labs == paper->tasks->len)
        return;
    doc_free(paper->instructions);
    paper->instructions = doc_new();
    WORDING_ADD(exam->wording, paper->instructions, key);
    if (labs > 0)
        WORDING_ADD(exam->wording, paper->instructions, "lab.instructions");
}

static void add_points(Task *task, const PaperLook *look)
{
    Doc *title = task->statement->first;
    if (settings_task(look->exam->settings, task->number) && title &&
        (title->type == DOC_HEADING || title->type == DOC_PARAGRAPH))
        doc_add_node(title, DOC_TEXT, DOC_PLAIN, look->points->pdata[task->number - 1], -1);
}

/* An exam from before this section keeps its papers as they were handed out. */
static bool is_wanted(const Settings *settings)
{
    return ini_section(settings->ini, "paper") != NULL;
}

PaperLook *paper_look_new(const Exam *exam)
{
    const Settings *settings = exam->settings;
    PaperLook *look = g_new(PaperLook, 1);
    *look = (PaperLook){exam, doc_new(), doc_new(), g_ptr_array_new_with_free_func(g_free)};
    if (!is_wanted(settings))
        return look;
    WORDING_ADD(exam->wording, look->above, "paper.university",
                ARG("university", settings->sheet.university),
                ARG("department", settings->sheet.department),
                ARG("discipline", settings->sheet.discipline),
                ARG("semester", settings->sheet.semester));
    add_scale(look->below, exam);
    PTR_ARRAY_FOREACH (const TaskSettings, task, settings->tasks) {
        g_autofree char *points =
            WORDING_TEXT(exam->wording, "paper.points", ARG("points", task_points(task)));
        g_ptr_array_add(look->points, g_strconcat(" ", points, NULL));
    }
    return look;
}

void paper_look_free(PaperLook *look)
{
    doc_free(look->above);
    doc_free(look->below);
    g_ptr_array_unref(look->points);
    g_free(look);
}

void paper_look_apply(const PaperLook *look, Paper *paper)
{
    if (!is_wanted(look->exam->settings))
        return;
    extend_heading(paper, look);
    fit_instructions(paper, look->exam);
    PTR_ARRAY_FOREACH (Task, task, paper->tasks)
        add_points(task, look);
}

void paper_look_apply_with_room(const PaperLook *look, Paper *paper)
{
    const Exam *exam = look->exam;
    paper_look_apply(look, paper);
    int lines = (int)exam->settings->paper.room;
    PTR_ARRAY_FOREACH (Task, task, paper->tasks)
        if (lines > 0 && !task_is_lab(task) && !task_is_essay(task))
            doc_room_add(task->statement, wording_phrase(exam->wording, "paper.working"), lines);
}

char *paper_look_source(const Settings *settings)
{
    if (!is_wanted(settings))
        return g_strdup("");
    GString *source = g_string_new(NULL);
    const char *const texts[] = {settings->sheet.university, settings->sheet.department,
                                 settings->sheet.discipline, settings->sheet.semester};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_string_append_printf(source, "%s\n", texts[i] ? texts[i] : "");
    g_string_append_printf(source, "%d %d\n", (int)settings->paper.hand_in,
                           (int)settings->paper.room);
    ARRAY_FOREACH (const GradeStep, step, settings->scale)
        g_string_append_printf(source, "%s %g\n", step->name, step->percent);
    PTR_ARRAY_FOREACH (const TaskSettings, task, settings->tasks)
        g_string_append_printf(source, "%g\n", task_points(task));
    return g_string_free(source, FALSE);
}
