/* Rows are paired with stored students in passes, from the strongest evidence to the weakest. A
 * pass looks only at those who are still unpaired, and pairs two who share a trait with nobody
 * else.
 *
 * A name outranks a number, because numbers move. With the record on the left,
 *
 *     1 Варпов Иван      1 Банков Борис
 *     2 Ядрова Мария     2 Варпов Иван
 *                        3 Ядрова Мария
 *
 * Варпов and Ядрова are found by their names, and Банков is new. */
#include "exam/students/recognise.h"

#include "base/error.h"
#include "exam/students/name.h"

enum { MOST_ROW_NUMBER_DIGITS = 3 };

typedef struct {
    const GPtrArray *stored, *roster;
    Recognition *found;
    GHashTable *taken;      /* stored students that have been found */
    GHashTable *identities; /* what each stored student was first known by, by number */
} Pairing;

/* A new text that two rows of one person share; NULL when the row has no such thing. */
typedef char *(*Trait)(const Student *student);

static bool is_number(const char *text)
{
    return *text && !text[strspn(text, "0123456789")];
}

bool id_may_be_row_number(const char *id)
{
    return is_number(id) && *id != '0' && strlen(id) <= MOST_ROW_NUMBER_DIGITS;
}

bool id_has_lost_zeros(const char *known, const char *listed)
{
    return is_number(known) && *listed && strlen(known) > strlen(listed) &&
           g_str_has_suffix(known, listed) && strspn(known, "0") >= strlen(known) - strlen(listed);
}

static char *written_id_of(const Student *student)
{
    return *student->id ? student_identity(student) : NULL;
}

static char *unpadded_id_of(const Student *student)
{
    return is_number(student->id) ? g_strconcat("id:", student->id + strspn(student->id, "0"), NULL)
                                  : written_id_of(student);
}

/* An id that is evidence by itself. */
static char *id_of(const Student *student)
{
    return id_may_be_row_number(student->id) ? NULL : unpadded_id_of(student);
}

static char *first_identity_of(const Student *student)
{
    return id_may_be_row_number(student->id) ? NULL : student_identity(student);
}

static char *email_of(const Student *student)
{
    return *student->email ? student_identity(&(Student){.id = "", .email = student->email}) : NULL;
}

static char *group_of(const Student *student)
{
    return student_identity(&(Student){.id = "", .email = "", .name = "", .group = student->group});
}

static char *name_of(const Student *student)
{
    return name_key(student->name);
}

/* What a new surname leaves as it was. */
static char *given_names_of(const Student *student)
{
    const char *space = strchr(student->name, ' ');
    return space ? name_key(space) : NULL;
}

static char *both(Trait first, Trait second, const Student *student)
{
    g_autofree char *left = first(student), *right = second(student);
    return left && right ? g_strconcat(left, "\n", right, NULL) : NULL;
}

static char *name_and_group_of(const Student *student)
{
    return both(name_of, group_of, student);
}

static char *id_and_name_of(const Student *student)
{
    return both(id_of, name_of, student);
}

static char *email_and_name_of(const Student *student)
{
    return both(email_of, name_of, student);
}

static char *whole_row_of(const Student *student)
{
    return both(written_id_of, name_and_group_of, student);
}

static char *unpadded_row_of(const Student *student)
{
    return both(unpadded_id_of, name_and_group_of, student);
}

static char *number_and_name_of(const Student *student)
{
    return both(unpadded_id_of, name_of, student);
}

static char *number_and_given_names_of(const Student *student)
{
    return both(unpadded_id_of, given_names_of, student);
}

static bool differ(Trait trait, const Student *a, const Student *b)
{
    g_autofree char *first = trait(a), *second = trait(b);
    return first && second && !g_str_equal(first, second);
}

/* Namesakes are told apart by their ids, else by their e-mails. */
static bool are_two_people(const Student *a, const Student *b)
{
    g_autofree char *first = id_of(a), *second = id_of(b);
    return first && second ? !g_str_equal(first, second) : differ(email_of, a, b);
}

static void pair(Pairing *search, guint row, Student *known, bool in_doubt)
{
    search->found[row] = (Recognition){.known = known, .in_doubt = in_doubt};
    g_hash_table_add(search->taken, known);
}

static GHashTable *index_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
}

/* Takes `key`. One that two students have leads to neither. */
static void index_once(GHashTable *index, char *key, void *value)
{
    if (key)
        g_hash_table_insert(index, key, g_hash_table_contains(index, key) ? NULL : value);
}

static GHashTable *index_by(Trait trait, const GPtrArray *students)
{
    GHashTable *index = index_new();
    for (guint i = 0; i < students->len; i++)
        index_once(index, trait(students->pdata[i]), students->pdata[i]);
    return index;
}

static Student *look_up(GHashTable *index, Trait trait, const Student *student)
{
    g_autofree char *key = trait(student);
    return key ? g_hash_table_lookup(index, key) : NULL;
}

/* Whether two who share a pass's trait are one person. NULL takes that for granted. */
typedef bool (*Test)(const Student *known, const Student *listed);

static bool nothing_parts(const Student *known, const Student *listed)
{
    return !are_two_people(known, listed);
}

/* One of them has no group, or the record has several, as in «ГП-1, Поток А». */
static bool groups_agree(const Student *known, const Student *listed)
{
    g_auto(GStrv) groups = g_strsplit(known->group, ", ", -1);
    return (!*groups || !*listed->group ||
            g_strv_contains((const char *const *)groups, listed->group)) &&
           nothing_parts(known, listed);
}

static char *stored_trait(const Pairing *search, Trait trait, const Student *student)
{
    return trait == first_identity_of ? g_strdup(g_hash_table_lookup(
                                            search->identities, GSIZE_TO_POINTER(student->number)))
                                      : trait(student);
}

/* For each row, the one unpaired student who shares the trait with that row alone, or NULL. */
static Student **find_candidates(const Pairing *search, Trait trait)
{
    Student **candidates = g_new0(Student *, search->roster->len + 1);
    if (g_hash_table_size(search->taken) == search->stored->len)
        return candidates;
    g_autoptr(GHashTable) known = index_new();
    for (guint i = 0; i < search->stored->len; i++)
        if (!g_hash_table_contains(search->taken, search->stored->pdata[i]))
            index_once(known, stored_trait(search, trait, search->stored->pdata[i]),
                       search->stored->pdata[i]);

    g_autoptr(GHashTable) rows = index_new();
    for (guint row = 0; row < search->roster->len; row++)
        if (!search->found[row].known)
            index_once(rows, trait(search->roster->pdata[row]), &candidates[row]);

    GHashTableIter each;
    void *key, *place;
    for (g_hash_table_iter_init(&each, rows); g_hash_table_iter_next(&each, &key, &place);)
        if (place)
            *(Student **)place = g_hash_table_lookup(known, key);
    return candidates;
}

static void pair_by(Pairing *search, Trait trait, Test test)
{
    g_autofree Student **candidates = find_candidates(search, trait);
    for (guint row = 0; row < search->roster->len; row++)
        if (candidates[row] && (!test || test(candidates[row], search->roster->pdata[row])))
            pair(search, row, candidates[row], false);
}

static char *identity_and_name_of(const Student *student)
{
    return both(student_identity, name_of, student);
}

/* When two people were taken for one and a list then has both, the paper goes back to the first. */
static void pair_by_former_names(Pairing *search, const GPtrArray *former)
{
    if (former->len == 0)
        return;
    g_autoptr(GHashTable) numbered = g_hash_table_new(g_int64_hash, g_int64_equal);
    for (guint i = 0; i < search->stored->len; i++) {
        Student *student = search->stored->pdata[i];
        g_hash_table_insert(numbered, &student->number, student);
    }
    g_autoptr(GHashTable) today = index_by(identity_and_name_of, search->stored);
    g_autoptr(GHashTable) rows = index_new();
    for (guint row = 0; row < search->roster->len; row++)
        index_once(rows, identity_and_name_of(search->roster->pdata[row]), &search->found[row]);

    for (guint i = 0; i < former->len; i++) {
        const Student *was = former->pdata[i];
        g_autofree char *key = identity_and_name_of(was);
        Recognition *place = g_hash_table_lookup(rows, key);
        Student *known = g_hash_table_lookup(numbered, &was->number);
        if (place && !place->known && known && !g_hash_table_contains(search->taken, known) &&
            !g_hash_table_contains(today, key))
            pair(search, place - search->found, known, true);
    }
}

/* Namesakes in rows 4 and 5 who have moved to rows 5 and 6 would be paired crosswise. */
static bool check_namesakes(const Pairing *search, GError **error)
{
    if (g_hash_table_size(search->taken) == search->stored->len)
        return true;
    g_autoptr(GHashTable) stored = index_by(name_and_group_of, search->stored);
    g_autoptr(GHashTable) listed = index_by(name_and_group_of, search->roster);
    g_autoptr(GHashTable) unpaired = index_new();
    for (guint i = 0; i < search->stored->len; i++)
        if (!g_hash_table_contains(search->taken, search->stored->pdata[i]))
            g_hash_table_insert(unpaired, name_and_group_of(search->stored->pdata[i]),
                                search->stored->pdata[i]);

    for (guint row = 0; row < search->roster->len; row++) {
        const Student *student = search->roster->pdata[row];
        if (search->found[row].known || !id_may_be_row_number(student->id))
            continue;
        const Student *known = look_up(unpaired, name_and_group_of, student);
        bool is_unique = look_up(stored, name_and_group_of, student) &&
                         look_up(listed, name_and_group_of, student);
        if (known && *known->id && !is_unique && nothing_parts(known, student))
            return FAIL(error, "generate.namesakes-moved", ARG("name", student->name));
    }
    return true;
}

/* For each group, how many more of its stored students are in `present` than not. */
static GHashTable *balance_groups(const GPtrArray *stored, GHashTable *present)
{
    GHashTable *balance = index_new();
    for (guint i = 0; i < stored->len; i++) {
        char *group = group_of(stored->pdata[i]);
        int sum = GPOINTER_TO_INT(g_hash_table_lookup(balance, group));
        sum += g_hash_table_contains(present, stored->pdata[i]) ? 1 : -1;
        g_hash_table_insert(balance, group, GINT_TO_POINTER(sum));
    }
    return balance;
}

static int balance_of(GHashTable *balance, const Student *student)
{
    g_autofree char *group = group_of(student);
    return GPOINTER_TO_INT(g_hash_table_lookup(balance, group));
}

/* balance_groups(), were the `candidates` of the rows to be paired. */
static GHashTable *balance_with(const Pairing *search, Student *const *candidates)
{
    g_autoptr(GHashTable) present = g_hash_table_new(NULL, NULL);
    for (guint row = 0; row < search->roster->len; row++)
        g_hash_table_add(present, candidates[row] ? candidates[row] : search->found[row].known);
    return balance_groups(search->stored, present);
}

/* A known name with another id is a namesake in a list of latecomers. It is the same student in a
 * list of the whole group, or when that id is a classmate's. */
static void pair_renumbered(Pairing *search)
{
    g_autofree Student **candidates = find_candidates(search, name_and_group_of);
    g_autoptr(GHashTable) balance = balance_with(search, candidates);
    g_autoptr(GHashTable) ids = index_by(id_of, search->stored);
    g_autoptr(GHashTable) emails = index_by(email_of, search->stored);

    for (guint row = 0; row < search->roster->len; row++) {
        const Student *listed = search->roster->pdata[row];
        if (!candidates[row])
            continue;
        bool is_mixed_up = look_up(ids, id_of, listed) || look_up(emails, email_of, listed);
        bool all_differs =
            differ(id_of, candidates[row], listed) && differ(email_of, candidates[row], listed);
        bool has_group = search->roster->len > 1 && balance_of(balance, candidates[row]) > 0;
        if (is_mixed_up || (has_group && !all_differs))
            pair(search, row, candidates[row], true);
    }
}

/* The stored students who are missing from a list that has at least half of their group mates.
 * A list of latecomers leaves everyone out, and must not be searched for them. */
static GPtrArray *find_missed(const Pairing *search)
{
    g_autoptr(GHashTable) balance = balance_groups(search->stored, search->taken);
    GPtrArray *missed = g_ptr_array_new();
    for (guint i = 0; i < search->stored->len; i++) {
        Student *student = search->stored->pdata[i];
        if (!student->withdrawn && !g_hash_table_contains(search->taken, student) &&
            balance_of(balance, student) >= -1)
            g_ptr_array_add(missed, student);
    }
    return missed;
}

static char *given_names_and_group_of(const Student *student)
{
    bool has_two = strchr(student->name, ' ') != strrchr(student->name, ' ');
    return has_two ? both(given_names_of, group_of, student) : NULL;
}

static bool are_alike(const Student *known, const Student *listed)
{
    if (are_two_people(known, listed))
        return false;
    if (differ(group_of, known, listed))
        return !differ(name_of, known, listed);
    g_autofree char *surname = g_strndup(listed->name, strcspn(listed->name, " "));
    return g_str_equal(known->name, surname) ||
           name_distance(known->name, listed->name) <= NAME_MAX_SLIPS ||
           name_fits(known->name, listed->name) || name_fits(listed->name, known->name);
}

static char *surname_and_group_of(const Student *student)
{
    g_autofree char *surname = g_strndup(student->name, strcspn(student->name, " "));
    return name_and_group_of(&(Student){.name = surname, .group = student->group});
}

/* A whole group may be renamed, or gain its patronymics, so that no row is as it was. */
static void pair_whole_groups(Pairing *search, Trait trait)
{
    g_autofree Student **candidates = find_candidates(search, trait);
    for (guint row = 0; row < search->roster->len; row++)
        if (candidates[row] && !are_alike(candidates[row], search->roster->pdata[row]))
            candidates[row] = NULL;
    g_autoptr(GHashTable) balance = balance_with(search, candidates);
    for (guint row = 0; row < search->roster->len; row++)
        if (candidates[row] && balance_of(balance, candidates[row]) > 0)
            pair(search, row, candidates[row], true);
}

/* Pairs those who are like each other and like nobody else. */
static void pair_by_likeness(Pairing *search)
{
    g_autoptr(GPtrArray) missed = find_missed(search);
    g_autofree guint *likes = g_new0(guint, missed->len + 1);
    g_autofree int *choices = g_new0(int, search->roster->len + 1); /* from 1; -1 for several */
    for (guint row = 0; row < search->roster->len; row++) {
        for (guint i = 0; !search->found[row].known && i < missed->len; i++) {
            if (are_alike(missed->pdata[i], search->roster->pdata[row])) {
                likes[i]++;
                choices[row] = choices[row] ? -1 : (int)i + 1;
            }
        }
    }
    for (guint row = 0; row < search->roster->len; row++)
        if (choices[row] > 0 && likes[choices[row] - 1] == 1)
            pair(search, row, missed->pdata[choices[row] - 1], true);
}

/* A first name and a patronymic are evidence when nobody else in the group has them. Beside the
 * same row number, a first name will do. */
static void pair_new_surnames(Pairing *search, Trait trait)
{
    g_autoptr(GPtrArray) missed = find_missed(search);
    if (missed->len == 0)
        return;
    g_autoptr(GHashTable) stored = index_by(trait, search->stored);
    g_autofree Student **candidates = find_candidates(search, trait);
    for (guint row = 0; row < search->roster->len; row++) {
        const Student *listed = search->roster->pdata[row];
        Student *known = candidates[row];
        if (known && look_up(stored, trait, listed) && g_ptr_array_find(missed, known, NULL) &&
            !differ(group_of, known, listed) && nothing_parts(known, listed))
            pair(search, row, known, true);
    }
}

static void find_holders(Pairing *search)
{
    g_autoptr(GHashTable) ids = index_by(written_id_of, search->stored);
    g_autoptr(GHashTable) emails = index_by(email_of, search->stored);
    for (guint row = 0; row < search->roster->len; row++) {
        Recognition *found = &search->found[row];
        const Student *id = look_up(ids, written_id_of, search->roster->pdata[row]);
        const Student *email = look_up(emails, email_of, search->roster->pdata[row]);
        found->id_holder = id == found->known ? NULL : id;
        found->email_holder = email == found->known ? NULL : email;
    }
}

static bool pair_all(Pairing *search, GError **error)
{
    pair_by(search, id_and_name_of, NULL);
    pair_by(search, email_and_name_of, NULL);
    pair_by(search, whole_row_of, NULL);
    pair_by(search, unpadded_row_of, NULL);
    if (!check_namesakes(search, error))
        return false;
    pair_by(search, name_and_group_of, nothing_parts);
    pair_by(search, name_of, groups_agree);
    pair_renumbered(search);

    /* From here on, the name or the group has changed. */
    pair_by(search, id_of, NULL);
    pair_by(search, email_of, nothing_parts);
    pair_by(search, first_identity_of, nothing_parts);
    pair_by(search, number_and_name_of, nothing_parts);
    pair_whole_groups(search, name_of);
    pair_whole_groups(search, surname_and_group_of);
    pair_by_likeness(search);
    pair_new_surnames(search, number_and_given_names_of);
    pair_new_surnames(search, given_names_and_group_of);
    return true;
}

Recognition *recognise_students(const GPtrArray *stored, const GPtrArray *former,
                                GHashTable *identities, const GPtrArray *roster, GError **error)
{
    g_autofree Recognition *found = g_new0(Recognition, roster->len + 1);
    if (stored->len == 0)
        return g_steal_pointer(&found);

    g_autoptr(GHashTable) taken = g_hash_table_new(NULL, NULL);
    Pairing search = {stored, roster, found, taken, identities};
    pair_by_former_names(&search, former);
    if (!pair_all(&search, error))
        return NULL;
    find_holders(&search);
    return g_steal_pointer(&found);
}

GPtrArray *recognise_leavers(const GPtrArray *stored, const Recognition *found, guint count)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) groups = index_new();
    for (guint row = 0; row < count; row++) {
        if (found[row].known) {
            g_hash_table_add(listed, found[row].known);
            g_hash_table_insert(groups, group_of(found[row].known), found[row].known);
        }
    }
    bool has_most = 2 * g_hash_table_size(listed) > stored->len;
    GPtrArray *leavers = g_ptr_array_new();
    for (guint i = 0; i < stored->len; i++) {
        Student *student = stored->pdata[i];
        if (!student->withdrawn && !g_hash_table_contains(listed, student) &&
            (has_most || look_up(groups, group_of, student)))
            g_ptr_array_add(leavers, student);
    }
    return leavers;
}
