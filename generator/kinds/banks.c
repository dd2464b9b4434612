/* Draws a load from shared memory, as a table of addresses or as a column of a tile.
 *
 * A table is built to have the degree that was dealt: one group of threads gets just that degree,
 * and the others no more. A tile is drawn freely, and kept only if its least padding is of the
 * dealt sort. A draw is rejected if a block could not hold its array, or if its answer would rest
 * on threads reading in pairs or on the broadcasts of compute capability 1.x. */
#include "solver/kinds/banks.h"
#include "generator/draw.h"
#include "generator/index.h"

typedef struct {
    enum { FORM_TABLE, FORM_CODE, FORM_TILE } form;
    Numbers bytes;
} BankOptions;

static const Field option_fields[] = {
    {"form", FIELD_WORD, offsetof(BankOptions, form), .words = WORDS("table", "code", "tile"),
     .fallback = "table"},
    {"bytes", FIELD_NUMBERS, offsetof(BankOptions, bytes), 1, 16, .fallback = "4"},
    {0},
};

static bool prepare(void *options, const DrawSetup *setup G_GNUC_UNUSED, GError **error)
{
    return index_check_sizes(&((BankOptions *)options)->bytes, error);
}

/* A sort is the logarithm of the degree; for a tile, of the padding, rounded up. The last sort of
 * tile needs none, so that being asked for the padding does not tell that there is a conflict. */
enum { SORT_UNPADDED = 5, SORT_COUNT };

/* A table is drawn in units that each fill one place in a row of banks: words, or wider elements.
 * A group of threads has as many threads as a row has places. */
typedef struct {
    Random *random;
    int places, degree;
    bool broadcasts;
} Table;

static void fill_strided(const Table *table, gint64 *units)
{
    gint64 stride = table->degree * RANDOM_AMONG(table->random, 1, 1, 3, 5);
    gint64 first = random_between(table->random, 0, 40);
    for (int lane = 0; lane < table->places; lane++)
        units[lane] = first + lane * (table->degree > 8 ? table->degree : stride);
}

/* One place gets `degree` different units, and no other gets more. */
static void fill_irregular(const Table *table, gint64 *units)
{
    Random *random = table->random;
    int heights[BANK_MOST] = {0};
    gint64 hot = random_between(random, 0, table->places - 1);
    for (int lane = 0; lane < table->places;) {
        bool free = lane >= table->degree;
        if (free && table->broadcasts && random_chance(random, 1, 3)) {
            units[lane] = units[random_between(random, 0, lane - 1)];
            lane++;
            continue;
        }
        gint64 place = !free                         ? hot
                       : random_chance(random, 1, 2) ? units[lane - 1] % table->places
                                                     : random_between(random, 0, table->places - 1);
        units[lane] = place + table->places * random_between(random, 0, table->degree + 7);
        if (heights[place] < table->degree && !access_is_repeat(units, lane)) {
            heights[place]++;
            lane++;
        }
    }
}

/* The degree that the step between the first two threads suggests. */
static gint64 guess_degree(const Table *table, const gint64 *units)
{
    gint64 step = ABS(units[1] - units[0]) | table->places;
    return step & -step;
}

static bool fill_group(const Table *table, gint64 *units)
{
    enum { IN_ORDER, SHUFFLED, STYLES = 6 }; /* the rest are irregular */
    gint64 style = random_between(table->random, 0, STYLES - 1);
    (style <= SHUFFLED ? fill_strided : fill_irregular)(table, units);
    /* The first threads of an irregular table are in one bank, as for the highest degree. */
    int kept = style > SHUFFLED && random_chance(table->random, 1, 4) ? 2 : 0;
    if (style != IN_ORDER)
        random_shuffle(table->random, units + kept, table->places - kept);
    return guess_degree(table, units) != table->degree || random_chance(table->random, 1, 8);
}

static bool draw_table(Draw *draw, Banks *task, int banks)
{
    Random *random = draw->random;
    gint64 bytes = task->access.bytes, units[WARP_SIZE] = {0};
    Table table = {random, banks_plain_group_size(bytes, banks), 1 << draw->sort};
    table.broadcasts = banks == BANK_MOST && random_chance(random, 1, 2);
    if (table.degree > table.places)
        return false;

    gint64 worst = random_between(random, 0, WARP_SIZE / table.places - 1) * table.places;
    for (int first = 0; first < WARP_SIZE; first += table.places) {
        table.degree = 1 << (first == worst ? draw->sort : random_between(random, 0, draw->sort));
        if (!fill_group(&table, units + first))
            return false;
    }

    Numbers *numbers = bytes == BANK_WORD_BYTES ? &task->words : &task->access.offsets;
    numbers->count = WARP_SIZE;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        gint64 within = random_between(random, 0, MAX(BANK_WORD_BYTES / bytes, 1) - 1) * bytes;
        numbers->at[lane] = bytes == BANK_WORD_BYTES
                                ? units[lane] + 1
                                : units[lane] * MAX(bytes, BANK_WORD_BYTES) + within;
    }
    return true;
}

/* The warp reads a column of the tile, or a few columns side by side. */
static void draw_tile(Random *random, Banks *task)
{
    gint64 run = RANDOM_AMONG(random, 1, 1, 2, 4, 8, 16);
    gint64 step = RANDOM_AMONG(random, 1, 1, 1, 2);
    gint64 first = random_between(random, 0, 7);
    bool across = random_chance(random, 1, 2);
    g_autofree char *quotient = g_strdup_printf("tid / %d", (int)run);
    g_autofree char *remainder = g_strdup_printf("tid %% %d", (int)run);
    task->width = 8 * random_between(random, 2, 16);
    task->row = g_strdup(run == 1 ? "tid" : across ? quotient : remainder);
    task->column = run == 1 ? g_strdup_printf("%d", (int)first)
                            : index_linear(step, across ? remainder : quotient, first);
}

static bool draw(Draw *draw, const void *settings, void *params)
{
    const BankOptions *options = settings;
    Banks *task = params;
    if (options->form == FORM_TILE && draw->sort == SORT_UNPADDED && !draw->distinct_answers)
        return false;
    const Target *target = draw_target(draw);
    if (target)
        draw_set_text(&task->device, "%s", target->device->name);
    task->access.bytes = index_pick(draw->random, &options->bytes);

    if (options->form == FORM_TABLE)
        return draw_table(draw, task, target ? banks_on_device(target->device) : BANK_MOST);
    if (options->form == FORM_TILE) {
        draw_tile(draw->random, task);
        return true;
    }
    gint64 odd = RANDOM_AMONG(draw->random, 1, 1, 3, 5, 7);
    task->access.index = index_draw(draw->random, odd << random_between(draw->random, 0, 7));
    return true;
}

static bool repeats_a_word(const Access *load)
{
    gint64 words[WARP_SIZE];
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        words[lane] = load->offsets.at[lane] / BANK_WORD_BYTES;
        if (access_is_repeat(words, lane))
            return true;
    }
    return false;
}

/* Padding can bring two narrow elements into one word, so every padding that a student has to try
 * counts. */
static bool involves_a_broadcast(const Banks *task)
{
    for (gint64 padding = banks_least_padding(task); padding > 0; padding--) {
        Access load = banks_padded(task, padding);
        if (repeats_a_word(&load))
            return true;
    }
    return repeats_a_word(&task->load);
}

static bool reads_in_pairs(const Access *load, int banks)
{
    return banks_group_size(access_request(load), banks) !=
           banks_plain_group_size(load->bytes, banks);
}

/* The array that the code declares must be one that a block could have, padded too. */
static bool fits_a_block(const Draw *draw, const Banks *task)
{
    enum { USUAL_BYTES = 48 * 1024, SPARE_BYTES = 256 * 16 /* its length is rounded up */ };
    gint64 most = USUAL_BYTES;
    for (guint i = 0; i < draw->targets->len; i++)
        most = MIN(most, g_array_index(draw->targets, Target, i).limits.block_shared);
    for (int lane = 0; lane < WARP_SIZE; lane++)
        if (task->load.offsets.at[lane] + SPARE_BYTES > most)
            return false;
    gint64 padding = banks_least_padding(task);
    return padding == UNSET || WARP_SIZE * (task->width + padding) * task->load.bytes < most;
}

static bool suits(const Draw *draw, const void *settings, const void *params)
{
    const Banks *task = params;
    int degree = banks_conflict(access_request(&task->load), task->banks).degree;
    if (!fits_a_block(draw, task) || reads_in_pairs(&task->load, task->banks) ||
        (task->banks < BANK_MOST && involves_a_broadcast(task)))
        return false;
    if (((const BankOptions *)settings)->form != FORM_TILE)
        return degree == 1 << draw->sort;
    gint64 padding = banks_least_padding(task);
    if (draw->sort == SORT_UNPADDED)
        return padding == 0;
    return padding > 0 && !(degree & (degree - 1)) &&
           (int)g_bit_storage(2 * padding - 1) - 1 == draw->sort;
}

static const char *asks(const void *params)
{
    return ((const Banks *)params)->row ? "degree, padding" : "degree";
}

static void state(const void *params, const Wording *wording, Doc *doc)
{
    const Banks *task = params;
    const Access *load = &task->load;
    bool by_words = task->words.count > 0, by_code = task->row || task->access.index;
    g_autoptr(Doc) table =
        by_code ? NULL
                : access_table(wording, by_words ? "banks.word" : "access.offset",
                               by_words ? task->words.at : load->offsets.at, NULL, NULL);
    gint64 elements = 0, rows = WARP_SIZE;
    for (int lane = 0; lane < WARP_SIZE; lane++) {
        elements = MAX(elements, load->offsets.at[lane] / load->bytes + 1);
        rows = MAX(rows, task->rows[lane] + 1);
    }
    int lanes = banks_plain_group_size(load->bytes, task->banks);
    FIELDS_ADD(kind_banks.fields, task, wording, doc, "banks.statement", ARG("by-words", by_words),
               ARG("table", table), ARG("type", access_type_name(load->bytes)),
               ARG("elements", round_up(elements, 256)), ARG("rows", rows),
               ARG("banks", task->banks), ARG("next", task->banks + 1),
               ARG("lanes", lanes < WARP_SIZE ? lanes : 0), ARG("second", 2 * lanes - 1),
               ARG("last", lanes - 1), ARG("quarters", lanes < WARP_SIZE / 2),
               ARG("paired", reads_in_pairs(load, task->banks)),
               ARG("broadcast", task->banks == BANK_MOST || involves_a_broadcast(task)));
}

const Drawer drawer_banks = {
    .kind = &kind_banks,
    .options = option_fields,
    .options_size = sizeof(BankOptions),
    .sort_count = SORT_COUNT,
    .draw = draw,
    .asks = asks,
    .state = state,
    .prepare = prepare,
    .suits = suits,
};
