#include "tests/formats/sample.h"

#include "document/figure.h"

static Doc *add_parts(Doc *parent, DocType type, const char *parts)
{
    g_auto(GStrv) texts = g_strsplit(parts, "|", -1);
    for (char **text = texts; *text; text++)
        doc_add_text(parent, type, *text);
    return parent;
}

Doc *sample_add_row(Doc *table, DocStyle style, const char *cells)
{
    return add_parts(doc_add(table, DOC_ROW, style), DOC_CELL, cells);
}

Doc *sample_add_warp(Doc *parent, const char *title, int first, int step)
{
    g_autoptr(GString) threads = g_string_new("Нить");
    g_autoptr(GString) values = g_string_new(title);
    for (int i = 0; i < 32; i++) {
        g_string_append_printf(threads, "|%d", i);
        g_string_append_printf(values, "|%d", first + i * step);
    }
    Doc *table = doc_add(parent, DOC_TABLE, DOC_FOLDED);
    sample_add_row(table, DOC_PLAIN, threads->str);
    sample_add_row(table, DOC_PLAIN, values->str);
    return table;
}

Doc *sample_add_field(Doc *parent, const char *label, const char *prompt, DocStyle list_style,
                      const char *options)
{
    Doc *field = doc_add_node(parent, DOC_FIELD, DOC_PLAIN, label, -1);
    doc_add_text(field, DOC_PARAGRAPH, prompt);
    if (options)
        add_parts(doc_add(field, DOC_LIST, list_style), DOC_PARAGRAPH, options);
    return field;
}

Figure *sample_figure(void)
{
    Figure *figure = figure_new(FIGURE_WIDTH, 60);
    figure_box(figure, 0, 0, 100, 30, FILL_DARK, STROKE_NONE);
    figure_box(figure, 110, 0, 100, 30, FILL_LIGHT, STROKE_THIN);
    figure_box(figure, 220, 0, 100, 30, FILL_HATCHED, STROKE_THICK);
    figure_box(figure, 330, 0, 150, 30, FILL_NONE, STROKE_DASHED);
    figure_line(figure, 0, 40.25, 480, 40.25, STROKE_THIN);
    figure_label(figure, 50, 15, (FigureFont){.anchor = ANCHOR_MIDDLE, .white = true}, "регистры");
    figure_label(figure, 0, 52, (FigureFont){.bold = true}, "a < \"b\"");
    figure_number(figure, 480, 52, (FigureFont){7.5, ANCHOR_END}, 1024);
    return figure;
}

static void add_occupancy(Doc *task, int variant)
{
    doc_add_text(task, DOC_HEADING, "Задание 1. Заполняемость мультипроцессора");
    doc_add_text(task, DOC_PARAGRAPH, "Графический процессор имеет следующие ограничения:");
    Doc *table = doc_add(task, DOC_TABLE, DOC_PLAIN);
    sample_add_row(table, DOC_HEADER, "Ограничение|Значение");
    sample_add_row(table, DOC_PLAIN, "Варпов на мультипроцессор|64");
    sample_add_row(table, DOC_PLAIN, "Блоков на мультипроцессор|32");
    sample_add_row(table, DOC_PLAIN, "Регистров на мультипроцессор|65536");
    sample_add_row(table, DOC_PLAIN, "Регистров на блок|65536");
    sample_add_row(table, DOC_PLAIN, "Регистров на нить|255");
    sample_add_row(table, DOC_PLAIN, "Разделяемой памяти на мультипроцессор, байт|98304");
    sample_add_row(table, DOC_PLAIN, "Разделяемой памяти на блок, байт|49152");

    g_autofree char *threads = g_strdup_printf("%d нитей", 32 + variant);
    Doc *launch = doc_add_text(task, DOC_PARAGRAPH, "Ядро запускается блоками по ");
    doc_add_node(launch, DOC_TEXT, DOC_BOLD, threads, -1);
    doc_add_node(launch, DOC_TEXT, DOC_PLAIN,
                 ". Каждый блок занимает 12288 байт разделяемой памяти, а каждая нить — 40 "
                 "регистров. Варп состоит из 32 нитей; неполный варп занимает место целого.",
                 -1);
    sample_add_field(task, "1.1", "Какова теоретическая заполняемость, в процентах?", DOC_PLAIN,
                     NULL);
    sample_add_field(task, "1.2", "Чем она ограничена?", DOC_NUMBERED,
                     "числом варпов|числом блоков|регистрами|разделяемой памятью|ничем");
}

static void add_banks(Doc *task, int variant)
{
    doc_add_text(task, DOC_HEADING, "Задание 2. Конфликты банков");
    doc_add_text(task, DOC_PARAGRAPH,
                 "Разделяемая память разбита на 32 банка, и соседние 4-байтовые слова лежат в "
                 "соседних банках. Нити одного варпа одновременно читают слова с номерами:");
    sample_add_warp(task, "Слово", 1 + variant % 500, 8);
    sample_add_field(task, "2.1", "Какова степень конфликта банков?", DOC_PLAIN,
                     "Конфликтов нет|Вторая степень|Четвёртая степень|Восьмая степень|"
                     "Шестнадцатая степень|Тридцать вторая степень");
}

static void add_coalescing(Doc *task, int variant)
{
    doc_add_text(task, DOC_HEADING, "Задание 3. Объединение запросов");
    Doc *lead = doc_add_text(task, DOC_PARAGRAPH, "Варп читает массив ");
    doc_add_node(lead, DOC_TEXT, DOC_MONO, "float a[]", -1);
    doc_add_node(lead, DOC_TEXT, DOC_PLAIN, ", выровненный по границе 128 байт:", -1);
    doc_add_node(task, DOC_CODE, DOC_PLAIN,
                 "__global__ void copy(const float *a, float *b)\n{\n"
                 "    if (threadIdx.x < 32 && a)\n        b[threadIdx.x] = a[2 * threadIdx.x];\n}",
                 -1);
    sample_add_warp(task, "Смещение, байт", 10000 + variant % 50 * 4, 128);
    sample_add_field(task, "3.1",
                     "Сколько транзакций по 32 байта потребуется, чтобы обслужить запрос всего "
                     "варпа?",
                     DOC_PLAIN, NULL);
}

Doc *sample_paper(int variant)
{
    Doc *doc = doc_new();
    doc_add_text(doc, DOC_HEADING, "Контрольная работа по CUDA")->style = DOC_TITLE;
    g_autofree char *who = g_strdup_printf("Образцова Ёлка Тестовна\nВариант %d", variant);
    doc_add_text(doc_add(doc, DOC_GROUP, DOC_BOXED), DOC_PARAGRAPH, who);
    doc_add_text(doc, DOC_PARAGRAPH, "Впишите ответы в рамки.")->style = DOC_MINOR;
    add_occupancy(doc_add(doc, DOC_GROUP, DOC_TOGETHER), variant);
    add_banks(doc_add(doc, DOC_GROUP, DOC_TOGETHER), variant);
    add_coalescing(doc_add(doc, DOC_GROUP, DOC_TOGETHER), variant);
    doc_add_text(doc, DOC_HEADING, "Памятка")->style = DOC_MINOR;
    add_parts(doc_add(doc, DOC_LIST, DOC_PLAIN), DOC_PARAGRAPH,
              "Считайте варпы, а не нити.|Число блоков округляйте вниз.");
    doc_add_figure(doc, sample_figure(), "Четыре предела");
    return doc;
}
