/* Answers that are known by their place alone: after a label, in a row's last cell, or one for each
 * question in order, as in "14 / 49 / 96.4%". The answer's own type reads them. */
#include "grader/reading/search.h"

/* «Варпов в блоке: 16» reads as a number, but it is a step, or answers another question.
 * `text` is the piece's, or a part of it such as one cell, which has to be parsed by itself. */
static bool is_about_else(const Search *search, const Piece *piece, int index, const char *text,
                          bool labelled)
{
    const Ask *ask = &search->guide->asks[index];
    if (ask_is_choice(ask))
        return false;
    g_autoptr(Sentence) part = g_str_equal(text, piece->text) ? NULL : sentence_new(text);
    const Sentence *sentence = part ? part : piece->sentence;
    g_autoptr(GArray) amounts = part ? amounts_of(part) : g_array_ref(piece->amounts);
    if (amounts->len == 0)
        return sentence_has_type_name(sentence);
    const Amount *amount = &g_array_index(amounts, Amount, 0);
    bool worded = amount_subject_thing(sentence, amount) >= 0;
    if (labelled && !worded)
        return false;
    Value value;
    FitLevel own = fit_amount(ask, sentence, amount, &value).level;
    FitLevel to_beat = own == FIT_NO ? FIT_BARE : MAX(own, FIT_UNIT);
    const Section *section = &search->guide->sections[ask->task];
    for (int i = section->first; i < section->first + section->count; i++)
        if (fit_amount(&search->guide->asks[i], sentence, amount, &value).level > to_beat)
            return true;
    return own == FIT_NO && (worded || amount->thing >= 0);
}

static bool answers(const Search *search, const Piece *piece, int ask, const char *text,
                    bool labelled)
{
    return search_reads(search, ask, text) && !is_about_else(search, piece, ask, text, labelled);
}

static char *trim(const char *text)
{
    char *copy = g_strchug(g_strdup(text));
    for (char *end = copy + strlen(copy); end > copy && strchr(" \t,;|", end[-1]);)
        *--end = '\0';
    return copy;
}

/* A labelled row gives its answer in the last cell, after any title and working. */
static char *find_last_cell(const Search *search, const Piece *piece, int ask)
{
    g_autofree char *row = trim(piece->text);
    const char *tab = strrchr(row, '\t');
    bool is_single = piece->labelled || (piece->last && tab == strchr(row, '\t'));
    return tab && is_single && answers(search, piece, ask, tab + 1, true) ? g_strdup(tab + 1)
                                                                          : NULL;
}

bool gist_read_whole(Search *search, const Piece *piece)
{
    int ask = search_addressee(search, piece);
    bool is_working = piece->weight == WEIGHT_WORKING;
    if (ask == NONE || (is_working && !piece->labelled && !piece->last))
        return false;
    g_autofree char *text = trim(piece->text);
    if (answer_read(search->guide->asks[ask].question, text, &(Value){0}, NULL) == READING_BLANK)
        return true;
    if (!answers(search, piece, ask, text, piece->labelled)) {
        g_autofree char *cell = find_last_cell(search, piece, ask);
        if (cell)
            search_add_claim(search, piece, ask, cell,
                             piece->last ? search_closing_rank(piece) : RANK_SAID, piece->labelled);
        return cell;
    }
    bool is_sum = is_working && strchr(text, '=');
    if (is_working && !piece->last) {
        search_add_claim(search, piece, ask, text, is_sum ? RANK_HINTED : RANK_SAID, !is_sum);
        return true;
    }
    bool is_only_sum = piece_follows_label(piece) && !search->outline->has_own_steps[piece->task];
    search_add_claim(search, piece, ask, text, search_closing_rank(piece), !is_sum || is_only_sum);
    return true;
}

static bool opens_with_rounding(const char *text)
{
    g_autoptr(Sentence) sentence = sentence_new(text);
    g_autoptr(GArray) amounts = amounts_of(sentence);
    return amounts->len > 0 && g_array_index(amounts, Amount, 0).rounded;
}

/* The "32" of «32, все слова в одном банке»; NULL when the remark may change the answer. */
static char *find_head(const Search *search, const Piece *piece, int ask, const char *text)
{
    static const char *const breaks[] = {", ", " (", " - ", " – ", " — "};
    const char *end = NULL, *remark = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(breaks); i++) {
        const char *at = strstr(text, breaks[i]);
        if (at && (!end || at < end)) {
            end = at;
            remark = at + strlen(breaks[i]);
        }
    }
    if (!end)
        return NULL;
    g_autofree char *head = g_strndup(text + (*text == '+'), end - text - (*text == '+'));
    g_autoptr(Sentence) sentence = sentence_new(head);
    g_auto(GStrv) words = words_of(remark, WORDS_DECIMALS);
    bool takes_several = search->guide->asks[ask].question->type == &answer_choices;
    bool adds_to_it = (*end == ',' && g_ascii_isdigit(*remark) && !words_has_letter(head)) ||
                      (takes_several && strpbrk(remark, "0123456789"));
    if (adds_to_it || opens_with_rounding(text) ||
        sentence_find(sentence, 0, sentence->count, search->guide->asks[ask].contraries,
                      CONTRARY_BESIDE) >= 0 ||
        words_contain(words, "reading.second-thoughts") ||
        !answers(search, piece, ask, head, false))
        return NULL;
    return g_steal_pointer(&head);
}

void gist_read_head(Search *search, const Piece *piece)
{
    int ask = search_addressee(search, piece);
    bool closes = piece->weight > WEIGHT_WORKING;
    g_autofree char *head = ask != NONE && (closes || piece->labelled || piece->last)
                                ? find_head(search, piece, ask, piece->text)
                                : NULL;
    if (head)
        search_add_claim(search, piece, ask, head,
                         closes || piece->last ? search_closing_rank(piece) : RANK_HINTED,
                         !strchr(head, '=') && (closes || (piece->first && piece->last)));
}

typedef struct {
    const Piece *piece;
    const char *text;
} Item;

/* Gives the task's questions an item each, provided that every item suits its question. */
static bool place_items(Search *search, const Section *section, const Item *items, bool sure)
{
    g_autoptr(GPtrArray) gists = g_ptr_array_new_with_free_func(g_free);
    for (int i = 0; i < section->count; i++) {
        int ask = section->first + i;
        const Piece *piece = items[i].piece;
        g_autofree char *text = trim(items[i].text);
        char *gist = answers(search, piece, ask, text, false) ? g_steal_pointer(&text)
                                                              : find_head(search, piece, ask, text);
        if (!gist)
            return false;
        g_ptr_array_add(gists, gist);
    }
    for (int i = 0; i < section->count; i++) {
        const Piece *piece = items[i].piece;
        if (!search_has_claim(search, 0, section->first + i, RANK_SAID))
            search_add_claim(search, piece, section->first + i, gists->pdata[i],
                             search_closing_rank(piece), sure);
    }
    return true;
}

static bool place_cells(Search *search, const Section *section, const Piece *piece)
{
    static const char *const separators[] = {";", "\t", " / ", " | ", ", "};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        g_auto(GStrv) cells = g_strsplit(piece->text, separators[i], -1);
        if ((int)g_strv_length(cells) != section->count)
            continue;
        g_autofree Item *items = g_new(Item, section->count);
        for (int j = 0; j < section->count; j++)
            items[j] = (Item){piece, cells[j]};
        bool may_be_a_sum = section->count == 2 && strchr(separators[i], '/');
        if (!may_be_a_sum &&
            place_items(search, section, items, piece->first || piece->weight > WEIGHT_WORKING))
            return true;
    }
    return false;
}

void gist_read_in_order(Search *search, int task)
{
    const Section *section = &search->guide->sections[task];
    g_autoptr(GArray) lines = g_array_new(FALSE, FALSE, sizeof(Item));
    ARRAY_FOREACH (const Piece, piece, search->outline->pieces) {
        if (piece->task == task && (piece->ask != NONE || piece->unplaced))
            return;
        if (piece->task == task)
            g_array_append_val(lines, ((Item){piece, piece->text}));
    }
    const Item *items = (const Item *)lines->data;
    if (section->count < 2 || lines->len == 0 ||
        place_cells(search, section, items[lines->len - 1].piece))
        return;
    if ((int)lines->len == section->count)
        place_items(search, section, items, true);
}
