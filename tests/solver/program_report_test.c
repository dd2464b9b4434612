#include "emulator/build/build.h"
#include "solver/program/costs.h"
#include "solver/program/report.h"
#include "tests/support/test.h"

static const char source_text[] = "__global__ void k(float *a) { // <script>\r\n"
                                  "    a[i] = tile[32 * i];\r\n"
                                  "}\r\n"
                                  "cudaMalloc((void **)&d_a, 4000);\r\n"
                                  "cudaMalloc(&x, 4); cudaMalloc(&y, 4);";

typedef struct {
    SourceFile source;
    GPtrArray *sources;
    Program program;
    Findings *findings;
    ProgramReport report;
} Sample;

static Sample *sample_new(void)
{
    Sample *sample = g_new0(Sample, 1);
    sample->source =
        (SourceFile){"<a>.cu", g_bytes_new_static(source_text, strlen(source_text)), true};
    sample->sources = g_ptr_array_new();
    g_ptr_array_add(sample->sources, &sample->source);
    sample->program.diagnostics = g_ptr_array_new();
    sample->findings = findings_new();
    sample->report = (ProgramReport){
        .sources = sample->sources, .program = &sample->program, .findings = sample->findings};
    return sample;
}

static void sample_free(Sample *sample)
{
    g_bytes_unref(sample->source.text);
    g_ptr_array_unref(sample->sources);
    g_ptr_array_unref(sample->program.diagnostics);
    findings_free(sample->findings);
    g_free(sample);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Sample, sample_free)

static Fault past_the_end(guint allocated_line)
{
    return (Fault){
        .type = FAULT_OUT_OF_BOUNDS,
        .key = "past-end",
        .place = {"<a>.cu", 2},
        .kernel = "k",
        .who = {true, {232}, {3, 1}},
        .array = {"device", NULL, {"<a>.cu", allocated_line}, 4000, 4000, 4},
        .values = json_pack("{ssss}", "access", "write", "space", "global"),
    };
}

static const struct {
    Language language;
    guint allocated_line;
    const char *message;
} accounts[] = {
    {LANGUAGE_EN, 4,
     "In k, thread (232, 0) of block (3, 1) writes element 1000 of the array d_a (allocated on "
     "line 4), "
     "which has 1000 elements of 4 bytes."},
    {LANGUAGE_RU, 4,
     "В ядре k нить (232, 0) блока (3, 1) записывает элемент 1000 массива d_a (выделен в строке "
     "4), "
     "а в нём 1000 элементов по 4 байта."},
    /* Which of the line's two allocations it is cannot be told. */
    {LANGUAGE_EN, 5,
     "In k, thread (232, 0) of block (3, 1) writes element 1000 of an array (allocated on line 5), "
     "which has 1000 elements of 4 bytes."},
};

TEST_ROWS(a_fault_names_its_thread_and_its_array, G_N_ELEMENTS(accounts))
{
    g_autoptr(Sample) sample = sample_new();
    findings_kernel(sample->findings, "k", "k")->block[1] = 2;
    Fault fault = past_the_end(accounts[row].allocated_line);
    findings_add_fault(sample->findings, &fault);
    g_autoptr(json_t) json =
        program_report_json(&sample->report, wording_builtin(accounts[row].language));
    const json_t *told = json_array_get(json_object_get(json, "faults"), 0);
    ck_assert_str_eq(json_get_text(told, "message"), accounts[row].message);
    ck_assert_ptr_nonnull(strstr(json_get_text(told, "lesson"), "if (i < n)"));
}

/* Compute capability 9.0 has 65,536 registers, 64 warps and 32 blocks on a multiprocessor. */
static const struct {
    guint32 threads, registers;
    double percent;
} occupancies[] = {{256, 32, 100}, {256, 64, 50}, {32, 16, 50}, {1024, 40, 50}};

TEST_ROWS(occupancy_follows_the_registers_and_the_block, G_N_ELEMENTS(occupancies))
{
    KernelFindings kernel = {.block = {occupancies[row].threads, 1, 1},
                             .registers = occupancies[row].registers};
    ck_assert_double_eq(kernel_occupancy(&kernel).percent, occupancies[row].percent);
}

TEST(the_page_shows_the_worst_line_and_keeps_the_source_as_text)
{
    g_autoptr(Sample) sample = sample_new();
    KernelFindings *kernel = findings_kernel(sample->findings, "k", "k<b>");
    LineFindings *line = findings_line(sample->findings, kernel, "<a>.cu", 2);
    /* Eight lanes read down a column of 32 floats, twice. */
    line->counts.traffic[TRAFFIC_SHARED_LOAD] = (TrafficCount){2, 16, 2};
    line->worst[TRAFFIC_SHARED_LOAD] =
        (WorstRequest){8, 0xff00, 4, {[8] = 1024, 1152, 1280, 1408, 1536, 1664, 1792, 1920}};
    sample->report.output = "</pre><script>";

    g_autofree char *html = program_report_html(&sample->report, wording_builtin(LANGUAGE_EN));
    ck_assert_ptr_nonnull(strstr(html, "load, bank conflict: 8<"));
    ck_assert_ptr_nonnull(strstr(html, ">480</text>")); /* the word at byte 1920 */
    ck_assert_ptr_nonnull(strstr(html, "// &lt;script&gt;</code>"));
    ck_assert_ptr_null(strstr(html, "<script"));
    ck_assert_ptr_null(strstr(html, "<a>"));
    ck_assert_ptr_null(strstr(html, "k<b>"));
}

TEST(a_run_that_was_cut_short_is_not_called_clean)
{
    g_autoptr(Sample) sample = sample_new();
    findings_add_fault(sample->findings, &(Fault){.type = FAULT_UNSUPPORTED, .key = "anything"});
    g_autoptr(Doc) doc = program_report_doc(&sample->report, wording_builtin(LANGUAGE_EN));
    g_autofree char *text = doc_plain_text(doc->last);
    ck_assert(g_str_has_prefix(text, "The check is not complete."));
}
