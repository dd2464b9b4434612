/* nvcc spells out a chain of inlined calls from the outside in:
 *
 *     .loc 1 11 68
 *     .loc 2 107 3, function_name $L__info_string2, inlined_at 1 11 68
 *
 * The place after inlined_at stands for the latest .loc with that place, which may itself be
 * inlined. The names of the files come at the end of the module. */
#include "emulator/ptx/locations.h"

typedef struct {
    uint32_t file, line, column, inlined_at;
} Place;

struct PtxLocations {
    GArray *places;
    GHashTable *numbers; /* a Place's bytes -> its number */
    GHashTable *latest;  /* the same, with inlined_at left zero */
    GHashTable *files;   /* a number -> its name */
};

static GHashTable *new_place_table(void)
{
    return g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
}

static uint32_t look_up(GHashTable *table, Place place)
{
    g_autoptr(GBytes) key = g_bytes_new_static(&place, sizeof place);
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, key));
}

static void record(GHashTable *table, Place place, uint32_t number)
{
    g_hash_table_insert(table, g_bytes_new(&place, sizeof place), GUINT_TO_POINTER(number));
}

PtxLocations *ptx_locations_new(void)
{
    PtxLocations *locations = g_new(PtxLocations, 1);
    locations->places = g_array_set_size(g_array_new(FALSE, TRUE, sizeof(Place)), 1);
    locations->numbers = new_place_table();
    locations->latest = new_place_table();
    locations->files = g_hash_table_new(NULL, NULL);
    return locations;
}

static uint32_t number_of(PtxLocations *locations, Place place)
{
    uint32_t number = look_up(locations->numbers, place);
    if (!number) {
        number = locations->places->len;
        g_array_append_val(locations->places, place);
        record(locations->numbers, place, number);
    }
    return number;
}

static Place read_place(PtxLexer *lexer)
{
    Place place = {0};
    place.file = ptx_expect_count(lexer);
    place.line = ptx_expect_count(lexer);
    place.column = ptx_expect_count(lexer);
    return place;
}

void ptx_read_loc(PtxParser *p, PtxLocations *locations)
{
    PtxLexer *lexer = &p->lexer;
    Place bare = read_place(lexer), place = bare;
    if (ptx_accept(lexer, ",")) {
        ptx_expect(lexer, "function_name");
        ptx_skip_past(lexer, ",");
        ptx_expect(lexer, "inlined_at");
        Place call = read_place(lexer);
        place.inlined_at = look_up(locations->latest, call) ?: number_of(locations, call);
    }
    uint32_t number = number_of(locations, place);
    record(locations->latest, bare, number);

    /* Line 0 marks code that the compiler has merged from several lines: it stays with the last. */
    if (place.line > 0)
        p->body.location = number;
    if (!p->body.function.location)
        p->body.function.location = p->body.location;
}

void ptx_read_file(PtxParser *p, PtxLocations *locations)
{
    uint32_t number = ptx_expect_count(&p->lexer);
    const char *quoted = ptx_expect_kind(&p->lexer, PTX_TOKEN_STRING).text;
    while (ptx_accept(&p->lexer, ","))
        ptx_expect_kind(&p->lexer, PTX_TOKEN_INTEGER);
    if (p->lexer.error)
        return;
    g_autofree char *escaped = g_strndup(quoted + 1, strlen(quoted) - 2);
    g_hash_table_insert(locations->files, GUINT_TO_POINTER(number),
                        ptx_keep(p, g_strcompress(escaped)));
}

void ptx_locations_finish(PtxParser *p, PtxLocations *locations, PtxModule *module)
{
    module->location_count = locations->places->len;
    module->locations = ptx_keep(p, g_new0(PtxLocation, module->location_count));
    for (uint32_t i = 1; i < module->location_count; i++) {
        Place place = g_array_index(locations->places, Place, i);
        const char *file = g_hash_table_lookup(locations->files, GUINT_TO_POINTER(place.file));
        module->locations[i] = (PtxLocation){file, place.line, place.column, place.inlined_at};
    }
    g_array_unref(locations->places);
    g_hash_table_unref(locations->numbers);
    g_hash_table_unref(locations->latest);
    g_hash_table_unref(locations->files);
    g_free(locations);
}
