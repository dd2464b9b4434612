#include "publish/moodle_xml.h"

#include "base/escape.h"
#include "document/doc_html.h"
#include "document/pdf/figure_cairo.h"
#include "publish/cloze.h"
#include "solver/solution.h"

/* A text of a question, and the pictures that it shows. */
typedef struct {
    GString *html;
    GString *files; /* <file> elements */
    int figures;
    GError *error;
} Text;

static Text text_new(void)
{
    return (Text){g_string_new(NULL), g_string_new(NULL)};
}

static void text_clear(Text *text)
{
    g_string_free(text->html, TRUE);
    g_string_free(text->files, TRUE);
    g_clear_error(&text->error);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Text, text_clear)

/* As a PNG, since Moodle's editors drop inline SVG. */
static void append_figure(GString *out, const Doc *doc, void *data)
{
    static const double PIXELS_PER_POINT = 96.0 / 72;
    Text *text = data;
    g_autoptr(GBytes) png = text->error ? NULL : figure_to_png(doc->figure, &text->error);
    if (!png)
        return;
    g_autofree char *name = g_strdup_printf("figure-%d.png", ++text->figures);
    g_autofree char *base64 = g_base64_encode(g_bytes_get_data(png, NULL), g_bytes_get_size(png));
    g_string_append_printf(
        text->files, "<file name=\"%s\" path=\"/\" encoding=\"base64\">%s</file>", name, base64);
    g_string_append_printf(out,
                           "<p><img src=\"@@PLUGINFILE@@/%s\" width=\"%.0f\" "
                           "style=\"max-width:100%%;height:auto\" alt=\"",
                           name, doc->figure->width * PIXELS_PER_POINT);
    escape_append(out, doc->text);
    g_string_append(out, "\"></p>\n");
}

#define CELL "style=\"border:1px solid #999;padding:.2em .5em"
#define BANDS "<div style=\"display:flex;flex-wrap:wrap;gap:0 1em;overflow-x:auto\">"

/* Moodle has none of our style sheet. The text between the tags is escaped, so only tags match. */
static const struct {
    const char *ours, *moodles;
} restyling[] = {
    {"<table>", "<table style=\"border-collapse:collapse;margin-bottom:1em\">"},
    {"<td>", "<td " CELL ";min-width:3em\">"},
    {"<td class=\"number\">", "<td " CELL ";text-align:right\">"},
    {"<th>", "<th " CELL "\">"},
    {"<th class=\"number\">", "<th " CELL ";text-align:right\">"},
    {"<th scope=\"row\">", "<th scope=\"row\" " CELL "\">"},
    {"<div class=\"table\">", "<div style=\"overflow-x:auto\">"},
    {"<div class=\"folded\">", BANDS},
    {"<div class=\"folded dense\">", BANDS},
    {"h3>", "h5>"},
    {"h2>", "h4>"},
    /* Moodle's filters would make a smiley of f(n) and a link of a glossary's word. */
    {"<code>", "<span class=\"nolink\"><code>"},
    {"</code>", "</code></span>"},
    /* Nothing in a listing may pass for a field. */
    {"{", "&#123;"},
};

static void text_add(Text *text, const Doc *doc)
{
    g_autoptr(GString) html = g_string_new(NULL);
    doc_append_html(html, doc, &(HtmlHooks){.figure = append_figure, .data = text});
    for (size_t i = 0; i < G_N_ELEMENTS(restyling); i++)
        g_string_replace(html, restyling[i].ours, restyling[i].moodles, 0);
    g_string_append(text->html, html->str);
}

static GArray *accepted_values(const Key *key, const TaskSettings *settings)
{
    GArray *values = g_array_copy(key->right);
    if (settings->accept == ACCEPT_BOTH)
        g_array_append_vals(values, key->other->data, key->other->len);
    return values;
}

static void add_fields(Text *text, const Task *task, const Problem *problem,
                       const TaskSettings *settings, const Wording *wording)
{
    guint count = task->questions->len;
    g_autofree double *points = g_new(double, count);
    for (guint i = 0; i < count; i++)
        points[i] = settings_points(settings, i, count);
    g_autofree int *weights = cloze_weights(points, count);

    for (guint i = 0; i < count; i++) {
        const Question *question = task->questions->pdata[i];
        g_autoptr(Doc) prompt = doc_new();
        WORDING_ADD(wording, prompt, "moodle.prompt", ARG("label", question->label),
                    ARG("prompt", question->prompt));
        text_add(text, prompt);

        g_autoptr(GArray) right = accepted_values(task->keys->pdata[i], settings);
        g_string_append(text->html, "<div style=\"margin-bottom:1em\">");
        cloze_append(text->html, &(ClozeField){question, right, problem, wording, weights[i]});
        g_string_append(text->html, "</div>\n");
    }
}

static void append_plain(GString *xml, const char *element, const char *text)
{
    g_string_append_printf(xml, "<%s><text>", element);
    escape_append(xml, text);
    g_string_append_printf(xml, "</text></%s>\n", element);
}

static bool append_text(GString *xml, const char *element, Text *text, GError **error)
{
    if (text->error) {
        g_propagate_error(error, g_steal_pointer(&text->error));
        return false;
    }
    g_string_append_printf(xml, "<%s format=\"html\"><text>", element);
    escape_append(xml, text->html->str);
    g_string_append_printf(xml, "</text>%s</%s>\n", text->files->str, element);
    return true;
}

char *moodle_question(const Paper *paper, const Settings *settings, const Wording *wording,
                      GError **error)
{
    const Task *task = paper->tasks->pdata[0];
    const TaskSettings *own = settings_task(settings, task->number);
    g_autoptr(Problem) problem = problem_load(task, error);
    g_autoptr(Doc) solution = doc_new();
    if (!problem || !settings_check_points(settings, own, task->questions->len, error) ||
        !solution_add(solution, task, wording, error))
        return NULL;

    /* The report has no column for a question's name, so the code is in its text. It is put there
     * by us, since a lecturer's own template could leave it out. */
    g_autoptr(Doc) statement = doc_new();
    g_autofree char *code =
        g_strjoin(" ", wording_phrase(wording, "moodle.code"), paper->code, NULL);
    doc_add_text(statement, DOC_PARAGRAPH, code);
    doc_add_copy(statement, task->statement);

    g_auto(Text) question = text_new();
    g_auto(Text) feedback = text_new();
    text_add(&question, statement);
    add_fields(&question, task, problem, own, wording);
    text_add(&feedback, solution);

    g_autoptr(GString) xml = g_string_new("<question type=\"cloze\">\n");
    g_autofree char *name =
        WORDING_TEXT(wording, "moodle.name", ARG("number", task->number), ARG("code", paper->code));
    append_plain(xml, "name", name);
    if (!append_text(xml, "questiontext", &question, error) ||
        !append_text(xml, "generalfeedback", &feedback, error))
        return NULL;
    g_string_append(xml, "</question>\n");
    return g_string_free(g_steal_pointer(&xml), FALSE);
}

static void append_step(GString *path, const char *name)
{
    g_autoptr(GString) step = g_string_new(name);
    g_string_replace(step, "/", "∕", 0); /* a real slash would start another category */
    g_string_append_printf(path, "/%s", step->str);
}

char *moodle_category(const char *outer, const char *inner)
{
    g_autoptr(GString) path = g_string_new("$course$/top");
    append_step(path, outer);
    append_step(path, inner);
    GString *xml = g_string_new("<question type=\"category\">\n");
    append_plain(xml, "category", path->str);
    return g_string_free(g_string_append(xml, "</question>\n"), FALSE);
}

char *moodle_quiz(const GPtrArray *elements)
{
    GString *xml = g_string_new("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<quiz>\n");
    for (guint i = 0; i < elements->len; i++)
        g_string_append(xml, elements->pdata[i]);
    return g_string_free(g_string_append(xml, "</quiz>\n"), FALSE);
}
