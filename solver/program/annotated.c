/* Each file is a table with a row for a line: its number, its text and its badges. The badges are
 * gathered first, as HTML by line number, from the diagnostics, the faults and the counters. */
#include "solver/program/annotated.h"

#include "base/escape.h"
#include "solver/program/costs.h"
#include "solver/program/fault_words.h"
#include "solver/program/parts.h"

typedef enum { NOTE_PLAIN, NOTE_WARN, NOTE_BAD } NoteTone;

static const char *const tone_classes[] = {"plain", "warn", "bad"};

typedef struct {
    GString *html;
    NoteTone tone; /* the gravest */
    guint kernels; /* how many have counters here */
} LineNotes;

typedef struct {
    const char *file;
    LineNotes *lines; /* by number; 0 takes what belongs to no line of the file */
    guint count;
    const Wording *wording;
} FileNotes;

static LineNotes *notes_at(const FileNotes *notes, const char *file, guint line)
{
    bool is_here = g_strcmp0(file, notes->file) == 0 && line <= notes->count;
    return &notes->lines[is_here ? line : 0];
}

/* `fault` is the number of the fault to link to, or 0. */
static void add_badge(const FileNotes *notes, LineNotes *line, NoteTone tone,
                      const Message *message, guint fault)
{
    if (line == notes->lines)
        return;
    if (!line->html)
        line->html = g_string_new(NULL);
    line->tone = MAX(line->tone, tone);
    g_autofree char *text = wording_message(notes->wording, message);
    g_string_append_printf(line->html, "<%s class=\"badge %s\"", fault ? "a" : "span",
                           tone_classes[tone]);
    if (fault)
        g_string_append_printf(line->html, " href=\"#fault-%u\"", fault);
    g_string_append_c(line->html, '>');
    escape_append(line->html, text);
    g_string_append(line->html, fault ? "</a> " : "</span> ");
}

static void note_diagnostics(const FileNotes *notes, const Program *program)
{
    for (guint i = 0; i < program->diagnostics->len; i++) {
        const Diagnostic *diagnostic = program->diagnostics->pdata[i];
        g_autoptr(Message) message = parts_diagnostic(diagnostic);
        add_badge(notes, notes_at(notes, diagnostic->file, diagnostic->line),
                  diagnostic->kind == DIAGNOSTIC_ERROR ? NOTE_BAD : NOTE_WARN, message, 0);
    }
}

static void note_faults(const FileNotes *notes, const Findings *findings)
{
    for (guint i = 0; i < findings->faults->len; i++) {
        const Fault *fault = findings->faults->pdata[i];
        g_autoptr(Message) title = fault_title(fault->type),
                           badge = MESSAGE("report.badge.fault", ARG("number", i + 1),
                                           ARG("title", title));
        LineNotes *line = notes_at(notes, fault->place.file, fault->place.line),
                  *other = notes_at(notes, fault->other_place.file, fault->other_place.line);
        add_badge(notes, line, NOTE_BAD, badge, i + 1);
        if (other != line)
            add_badge(notes, other, NOTE_BAD, badge, i + 1);
    }
}

static void note_counts(const FileNotes *notes, const char *kernel, const LineFindings *findings)
{
    LineNotes *line = notes_at(notes, findings->file, findings->line);
    const char *name = line->kernels > 1 ? kernel : NULL;
    for (Traffic traffic = 0; traffic < TRAFFIC_KINDS; traffic++) {
        const TrafficCount *count = &findings->counts.traffic[traffic];
        if (count->requests == 0)
            continue;
        g_autoptr(Message) badge =
            MESSAGE(traffic_is_global(traffic) ? "report.badge.sectors" : "report.badge.banks",
                    ARG("kernel", name), ARG("stores", traffic_is_store(traffic)),
                    ARG("measure", traffic_measure(traffic, count)),
                    ARG("conflict", count->cost > count->ideal));
        add_badge(notes, line, traffic_is_wasteful(count) ? NOTE_WARN : NOTE_PLAIN, badge, 0);
    }
    if (findings->counts.divergent_branches > 0) {
        g_autoptr(Message) badge = MESSAGE("report.badge.divergence", ARG("kernel", name),
                                           ARG("percent", counts_divergence(&findings->counts)));
        add_badge(notes, line, NOTE_PLAIN, badge, 0);
    }
}

static void count_kernel(const FileNotes *notes, const char *kernel G_GNUC_UNUSED,
                         const LineFindings *findings)
{
    notes_at(notes, findings->file, findings->line)->kernels++;
}

static void for_each_line(const FileNotes *notes, const Findings *findings,
                          void (*visit)(const FileNotes *, const char *, const LineFindings *))
{
    for (guint i = 0; i < findings->kernels->len; i++) {
        const KernelFindings *kernel = findings->kernels->pdata[i];
        for (guint j = 0; j < kernel->lines->len; j++)
            visit(notes, kernel->name, kernel->lines->pdata[j]);
    }
}

char *annotated_line_id(const GPtrArray *sources, const char *file, guint line)
{
    for (guint i = 0; line > 0 && i < sources->len; i++)
        if (g_strcmp0(((const SourceFile *)sources->pdata[i])->name, file) == 0)
            return g_strdup_printf("line-%u-%u", i + 1, line);
    return NULL;
}

static void append_file(GString *out, const GPtrArray *sources, const GPtrArray *lines,
                        const FileNotes *notes)
{
    g_string_append(out, "<section class=\"card\"><h2>");
    escape_append(out, notes->file);
    g_string_append(out, "</h2>\n<table class=\"source\">\n");
    for (guint number = 1; number <= lines->len; number++) {
        const LineNotes *line = &notes->lines[number];
        g_autofree char *id = annotated_line_id(sources, notes->file, number);
        g_string_append_printf(out, "<tr id=\"%s\" class=\"%s\"><th>%u</th><td><code>", id,
                               tone_classes[line->tone], number);
        escape_append(out, lines->pdata[number - 1]);
        g_string_append_printf(out, "</code></td><td>%s</td></tr>\n",
                               line->html ? line->html->str : "");
    }
    g_string_append(out, "</table></section>\n");
}

void annotated_append(GString *out, const ProgramReport *report, Listing *listing,
                      const Wording *wording)
{
    for (guint i = 0; i < report->sources->len; i++) {
        const SourceFile *source = report->sources->pdata[i];
        const GPtrArray *lines = listing_lines(listing, source->name);
        g_autofree LineNotes *line_notes = g_new0(LineNotes, lines->len + 1);
        FileNotes notes = {source->name, line_notes, lines->len, wording};
        note_diagnostics(&notes, report->program);
        if (report->findings) {
            note_faults(&notes, report->findings);
            for_each_line(&notes, report->findings, count_kernel);
            for_each_line(&notes, report->findings, note_counts);
        }
        bool is_shown = source->is_unit;
        for (guint number = 1; number <= lines->len; number++)
            is_shown = is_shown || line_notes[number].html;
        if (is_shown)
            append_file(out, report->sources, lines, &notes);
        for (guint number = 1; number <= lines->len; number++)
            if (line_notes[number].html)
                g_string_free(line_notes[number].html, TRUE);
    }
}
