/* A class list is read in steps. Each sheet of each file gives entries (roster/sheet.c). Groups are
 * then chosen for them, and each gets a variant, from the list or from the letters of the name.
 * Last, the list is refused if two entries cannot be told apart by id, e-mail or name. */
#include "exam/students/roster.h"

#include "base/array.h"
#include "base/error.h"
#include "document/wording.h"
#include "exam/students/name.h"
#include "exam/students/name_shape.h"
#include "exam/students/roster/memberships.h"
#include "exam/students/student_key.h"
#include "formats/files/input.h"

typedef struct {
    const RosterOptions *options;
    GPtrArray *warnings;
    GArray *entries;     /* of RosterEntry */
    GStringChunk *names; /* of files and sheets */
    bool has_bare_names; /* someone has neither an id nor an e-mail */
    GError *error;
} Roster;

static void warn_of_file(Roster *roster, const char *file, const Message *cause)
{
    g_ptr_array_add(roster->warnings,
                    MESSAGE("place.file", ARG("file", file), ARG("cause", cause)));
}

static bool is_named(const Sheet *sheet, const char *key)
{
    for (Language language = 0; language < LANGUAGE_COUNT; language++)
        if (g_str_equal(sheet->name, wording_phrase(wording_builtin(language), key)))
            return true;
    return false;
}

/* Our own gradebook lists the class on its first sheet, and the same people again on the others. */
static bool is_gradebook(const Book *book)
{
    return book->count > 1 && is_named(&book->sheets[0], "gradebook.overview-sheet") &&
           is_named(&book->sheets[1], "gradebook.answers-sheet");
}

static bool read_book(Roster *roster, const char *file, const Book *book, GError **error)
{
    for (guint i = 0; book->warnings && i < book->warnings->len; i++)
        warn_of_file(roster, file, book->warnings->pdata[i]);

    int count = is_gradebook(book) ? 1 : book->count;
    for (const Sheet *sheet = book->sheets; sheet < book->sheets + count; sheet++) {
        RosterPlace place = {
            g_string_chunk_insert_const(roster->names, file),
            g_string_chunk_insert_const(roster->names, book->count > 1 ? sheet->name : "")};
        guint found = roster->entries->len + roster->warnings->len;
        if (!sheet->hidden &&
            !roster_read_sheet(sheet, place, roster->entries, roster->warnings, error))
            return false;
        if (sheet->count > 0 && found == roster->entries->len + roster->warnings->len) {
            g_autoptr(Message) cause =
                MESSAGE(sheet->hidden ? "roster.hidden-sheet" : "roster.empty-sheet",
                        ARG("sheet", place.sheet));
            warn_of_file(roster, file, cause);
        }
    }
    return true;
}

/* One unreadable file fails the whole roster: its students would go without papers. */
static bool read_file(Roster *roster, const InputFile *file, GError **error)
{
    if (!file->bytes)
        return FAIL(error, "place.file", ARG("file", file->name), ARG("cause", file->fault));
    if (input_kind(file->bytes) == INPUT_PICTURE)
        return FAIL(error, "roster.picture", ARG("file", file->name));
    g_autoptr(Book) book = input_read(file->bytes, roster->options->encoding, error);
    if (!book)
        return FAIL_AROUND(error, "place.file", ARG("file", file->name));
    return read_book(roster, file->name, book, error);
}

static void visit(const InputFile *file, void *data)
{
    Roster *roster = data;
    if (!roster->error)
        read_file(roster, file, &roster->error);
}

static bool fail_at(const RosterPlace *place, GError **error)
{
    return FAIL_AROUND(error, "place.row", ARG("file", place->file), ARG("sheet", place->sheet),
                       ARG("row", place->row));
}

static bool assign_by_hand(const RosterEntry *entry, int count, GError **error)
{
    guint64 variant;
    if (!g_ascii_string_to_unsigned(entry->variant, 10, 1, count, &variant, NULL))
        return FAIL(error, "roster.bad-variant", ARG("text", entry->variant), ARG("count", count));
    entry->student->variant = (int)variant;
    return true;
}

static bool assign_by_name(Roster *roster, const RosterEntry *entry, GError **error)
{
    g_autoptr(GError) fault = NULL;
    g_autoptr(NameSum) sum = name_sum(entry->student->name, &fault);
    if (!sum) {
        g_autoptr(Message) cause = error_message(fault);
        return g_str_equal(cause->key, "name.no-letters") ||
               FAIL(error, "roster.needs-variant", ARG("cause", cause));
    }
    entry->student->variant = name_variant(sum, roster->options->variant_count);
    for (guint i = 0; i < sum->warnings->len; i++)
        g_ptr_array_add(roster->warnings,
                        roster_place_message(&entry->place, message_copy(sum->warnings->pdata[i])));
    return true;
}

static bool assign_variants(Roster *roster, GError **error)
{
    for (guint i = 0; i < roster->entries->len; i++) {
        const RosterEntry *entry = &g_array_index(roster->entries, RosterEntry, i);
        if (*entry->variant ? !assign_by_hand(entry, roster->options->variant_count, error)
                            : !roster->options->is_dealt && !assign_by_name(roster, entry, error))
            return fail_at(&entry->place, error);
    }
    return true;
}

/* The entry that last had the same traits, if any. Now this one has them. */
static const RosterEntry *claim(GHashTable *seen, const char *purpose, StudentTraits traits,
                                const RosterEntry *entry)
{
    g_autofree char *own = student_key(entry->student, traits);
    if (!own)
        return NULL;
    char *key = g_strjoin(" ", purpose, own, NULL);
    const RosterEntry *earlier = g_hash_table_lookup(seen, key);
    g_hash_table_insert(seen, key, (void *)entry);
    return earlier;
}

static Message *twin_message(const char *key, const char *value, const RosterEntry *entry,
                             const RosterEntry *earlier)
{
    const RosterPlace *here = &entry->place, *there = &earlier->place;
    g_autoptr(Message) other =
        MESSAGE("roster.other-row", ARG("file", here->file == there->file ? "" : there->file),
                ARG("sheet", there->sheet), ARG("row", there->row));
    return MESSAGE(key, ARG("value", value), ARG("other", other));
}

static bool refuse_twin(const char *key, const char *value, const RosterEntry *entry,
                        const RosterEntry *earlier, GError **error)
{
    g_autoptr(Message) cause = twin_message(key, value, entry, earlier);
    return FAIL(error, "place.row", ARG("file", entry->place.file),
                ARG("sheet", entry->place.sheet), ARG("row", entry->place.row),
                ARG("cause", cause));
}

static bool has_only_name(const Student *student)
{
    return !*student->id && !*student->email;
}

/* A name must be unique both as works are matched to it and as the record stores it. Neither
 * implies the other: a Latin M passes for a Russian letter, and its lower case does not. */
static const RosterEntry *claim_name(GHashTable *seen, const RosterEntry *entry)
{
    const RosterEntry *earlier = claim(seen, "matched", TRAIT_NAME | TRAIT_GROUP, entry);
    return earlier ? earlier : claim(seen, "stored", TRAIT_IDENTITY, entry);
}

static bool check_entry(Roster *roster, GHashTable *seen, const RosterEntry *entry, GError **error)
{
    const Student *student = entry->student;
    const RosterEntry *earlier = claim(seen, "id", TRAIT_ID, entry);
    if (earlier)
        return refuse_twin("roster.same-id", student->id, entry, earlier, error);

    earlier = claim(seen, "email", TRAIT_EMAIL, entry);
    if (earlier)
        return refuse_twin("roster.same-email", student->email, entry, earlier, error);

    earlier = has_only_name(student) ? claim_name(seen, entry) : NULL;
    if (earlier)
        return refuse_twin("roster.same-name", student->name, entry, earlier, error);

    earlier =
        roster->has_bare_names ? claim(seen, "namesakes", TRAIT_NAME | TRAIT_GROUP, entry) : NULL;
    if (earlier && (has_only_name(student) || has_only_name(earlier->student))) {
        Message *cause = twin_message("roster.maybe-same", student->name, entry, earlier);
        g_ptr_array_add(roster->warnings, roster_place_message(&entry->place, cause));
    }
    return true;
}

static bool check_twins(Roster *roster, GError **error)
{
    ARRAY_FOREACH (const RosterEntry, entry, roster->entries)
        roster->has_bare_names |= has_only_name(entry->student);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    ARRAY_FOREACH (const RosterEntry, entry, roster->entries)
        if (!check_entry(roster, seen, entry, error))
            return false;
    return true;
}

/* Moodle has no field for a patronymic, and a student who counts theirs gets another variant. */
static void check_patronymics(Roster *roster, const char *path)
{
    guint missing = 0;
    for (guint i = 0; i < roster->entries->len; i++) {
        const RosterEntry *entry = &g_array_index(roster->entries, RosterEntry, i);
        missing +=
            entry->name_in_parts && !*entry->variant && !name_has_patronymic(entry->student->name);
    }
    if (2 * missing > roster->entries->len) {
        g_autoptr(Message) cause = MESSAGE("roster.no-patronymics", ARG("missing", missing),
                                           ARG("count", roster->entries->len));
        warn_of_file(roster, path, cause);
    }
}

GPtrArray *roster_read(const char *path, const RosterOptions *options, GPtrArray *warnings,
                       GError **error)
{
    g_autoptr(GArray) entries = roster_entries_new();
    g_autoptr(GStringChunk) names = g_string_chunk_new(256);
    Roster roster = {options, warnings, entries, names};
    if (options->bytes)
        input_unpack(&(InputFile){path, options->bytes}, visit, &roster);
    else
        input_walk(path, visit, &roster);
    if (roster.error) {
        g_propagate_error(error, roster.error);
        return NULL;
    }
    if (entries->len == 0) {
        (void)FAIL(error, "roster.no-students", ARG("file", path));
        return NULL;
    }
    g_autoptr(Message) choices = roster_choose_groups(entries);
    if (choices)
        warn_of_file(&roster, path, choices);
    if (!assign_variants(&roster, error) || !check_twins(&roster, error))
        return NULL;
    if (!options->is_dealt)
        check_patronymics(&roster, path);

    GPtrArray *students = student_list_new();
    for (guint i = 0; i < entries->len; i++)
        g_ptr_array_add(students, g_steal_pointer(&g_array_index(entries, RosterEntry, i).student));
    return students;
}
