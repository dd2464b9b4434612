/* The delimiter is found by trial. Each candidate is scored by how often it occurs, how much
 * each occurrence looks like a border between cells, and how many records have the same number
 * of them. So the semicolon wins in "Тестов;0,75;1,5". Then the records are cut into cells. */
#include "formats/text/csv.h"

enum { SNIFFED_LINES = 200, COUNTED_DELIMITERS = 256, MAX_CELL_LINES = 50 };
enum { WEAK_EVIDENCE = 1, FIRM_EVIDENCE = 4 };

typedef struct {
    char delimiter;  /* '\n' when the lines have none */
    int usual_count; /* of delimiters in a line; -1 while it is not known */
} Dialect;

static const char *line_end(const char *at)
{
    return strchrnul(at, '\n');
}

static const char *next_line(const char *at)
{
    const char *end = line_end(at);
    return *end ? end + 1 : end;
}

static const char *skip_spaces(const char *at)
{
    return at + strspn(at, " ");
}

static bool ends_cell(const Dialect *dialect, char c)
{
    return c == dialect->delimiter || c == '\n' || c == '\0';
}

/* As many delimiters as a row has, and no quotes but a stray one. */
static bool looks_like_row(const Dialect *dialect, const char *line)
{
    int delimiters = 0, quotes = 0;
    for (; *line && *line != '\n'; line++) {
        delimiters += *line == dialect->delimiter;
        quotes += *line == '"';
    }
    return delimiters == dialect->usual_count && quotes <= 1;
}

/* The quote that ends the cell opened at `open`, or NULL if that was a stray one. Two stray quotes
 * could pass for a cell of several lines, but then those lines look like rows of their own. */
static const char *closing_quote(const Dialect *dialect, const char *line, const char *open)
{
    int lines = 1;
    for (const char *at = open + 1; *at && lines <= MAX_CELL_LINES; at++) {
        if (*at == '"' && at[1] == '"') {
            at++;
        } else if (*at == '"') {
            return ends_cell(dialect, *skip_spaces(at + 1)) ? at : NULL;
        } else if (*at == '\n' && ++lines == 2) {
            if (looks_like_row(dialect, line) && looks_like_row(dialect, at + 1))
                return NULL;
        }
    }
    return NULL;
}

/* Puts the cell that starts at `at` into `text`, and returns its end. */
static const char *scan_cell(const Dialect *dialect, const char *line, const char *at,
                             GString *text)
{
    g_string_truncate(text, 0);
    const char *open = skip_spaces(at);
    if (open[0] == '=' && open[1] == '"') /* how Excel is made to keep the zeros of an id */
        open++;
    const char *close = *open == '"' ? closing_quote(dialect, line, open) : NULL;
    if (!close) {
        const char *end = at + strcspn(at, (char[]){dialect->delimiter, '\n', '\0'});
        cell_text_append(text, at, end - at);
        return end;
    }
    for (at = open + 1; at < close; at += *at == '"' ? 2 : 1)
        cell_text_append(text, at, 1);
    /* The same formula, itself in quotes. */
    if (g_str_has_prefix(text->str, "=\"") &&
        strchr(text->str + 2, '"') == text->str + text->len - 1)
        g_string_erase(g_string_truncate(text, text->len - 1), 0, 2);
    return skip_spaces(close + 1);
}

static bool has_paired_quotes(const char *text)
{
    bool paired = true;
    for (; *text; text++)
        paired ^= *text == '"';
    return paired;
}

/* How strongly the character at `at` suggests a table rather than a number or a sentence. */
static int evidence_at(const char *line, const char *at)
{
    if (*at == ',' && at > line && g_ascii_isdigit(at[-1]) && g_ascii_isdigit(at[1]))
        return 0;
    return *at != '\t' && at[1] == ' ' ? WEAK_EVIDENCE : FIRM_EVIDENCE;
}

/* Counts a record's delimiters and moves past it. Returns how strongly they suggest a table, which
 * is only weakly when one of them falls between a pair of quotes. */
static int weigh_record(const Dialect *dialect, const char **text, int *count, GString *cell)
{
    const char *line = *text, *at = line;
    int evidence = 0;
    bool cuts_quotes = false;
    for (*count = 0;; ++*count, at++) {
        const char *start = at;
        at = scan_cell(dialect, line, at, cell);
        cuts_quotes |= cell->len == (size_t)(at - start) && !has_paired_quotes(cell->str);
        if (*at != dialect->delimiter || *count == COUNTED_DELIMITERS - 1)
            break;
        evidence = MAX(evidence, evidence_at(line, at));
    }
    *text = next_line(at);
    if (evidence < FIRM_EVIDENCE || cuts_quotes)
        return MIN(evidence, WEAK_EVIDENCE);
    return evidence + MIN(*count - 1, FIRM_EVIDENCE);
}

/* Records with the commonest count of delimiters weigh double. */
static int score_dialect(const char *text, Dialect *dialect)
{
    g_autoptr(GString) cell = g_string_new(NULL);
    int by_count[COUNTED_DELIMITERS] = {0}, total = 0, usual = 0;
    for (int records = 0; *text && records < SNIFFED_LINES; records++) {
        int count, weight = weigh_record(dialect, &text, &count, cell);
        total += weight;
        by_count[count] += weight;
        if (by_count[count] >= by_count[usual])
            usual = count;
    }
    dialect->usual_count = usual;
    return total + by_count[usual];
}

static Dialect sniff(const char *text)
{
    Dialect best = {'\n', 0};
    int best_score = 0;
    for (const char *candidate = "\t;,"; *candidate; candidate++) {
        Dialect dialect = {*candidate, -1};
        int score = score_dialect(text, &dialect);
        if (score > best_score) {
            best = dialect;
            best_score = score;
        }
    }
    return best;
}

/* The delimiter that a first line such as "sep=;" names, or 0. */
static char declared_delimiter(const char *text)
{
    text += *text == '"';
    if (g_ascii_strncasecmp(text, "sep=", 4) != 0 || !text[4] || !strchr("\t;,|:", text[4]))
        return 0;
    return text + 5 + strspn(text + 5, "\"\t;, ") == line_end(text) ? text[4] : 0;
}

static void start_row(BookBuilder *builder, int number, const char *line, GString *scratch)
{
    cell_text_append(g_string_truncate(scratch, 0), line, line_end(line) - line);
    book_builder_row(builder, number, scratch->str);
}

/* Returns the end of the record's last line. */
static const char *read_cells(const Dialect *dialect, const char *line, BookBuilder *builder,
                              GString *scratch)
{
    const char *at = line;
    for (int column = 0;; column++, at++) {
        at = scan_cell(dialect, line, at, scratch);
        book_builder_cell(builder, column, (Cell){CELL_TEXT, scratch->str});
        if (*at == '\n' || *at == '\0' || book_builder_full(builder))
            return at;
    }
}

void csv_read(const char *text, BookBuilder *builder)
{
    int number = 1;
    Dialect dialect = {declared_delimiter(text), -1};
    if (dialect.delimiter) {
        text = next_line(text);
        number++;
        score_dialect(text, &dialect);
    } else {
        dialect = sniff(text);
    }

    g_autoptr(GString) scratch = g_string_new(NULL);
    const char blanks[] = {' ', dialect.delimiter == '\n' ? ' ' : dialect.delimiter, '\0'};
    const char *read_until = text;
    for (const char *line = text; *line && !book_builder_full(builder); number++) {
        if (line + strspn(line, blanks) != line_end(line)) {
            start_row(builder, number, line, scratch);
            if (line >= read_until)
                read_until = read_cells(&dialect, line, builder, scratch);
        }
        line = next_line(line);
    }
}
