/* recognise_students() has paired the rows of a new class list with stored students. First, ids and
 * e-mails that cannot be trusted are blanked in the rows: an id that has lost its zeros, row
 * numbers that have moved, a detail that a classmate still holds. Then whatever a row still says
 * replaces the stored detail. Each change is logged, and the student's former details are kept. */
#include "generator/corrections.h"

#include "exam/record/former_names.h"
#include "exam/students/name.h"

typedef struct {
    Record *record;
    const GPtrArray *roster;
    const Recognition *found;
    GPtrArray *warnings;
} Corrector;

static void keep_zeros(const Corrector *corrector)
{
    g_autofree char *example = NULL;
    const char *was = NULL;
    int count = 0;
    for (guint row = 0; row < corrector->roster->len; row++) {
        const Student *known = corrector->found[row].known;
        Student *listed = corrector->roster->pdata[row];
        if (!known || !id_has_lost_zeros(known->id, listed->id))
            continue;
        if (count++ == 0) {
            example = g_strdup(listed->id);
            was = known->id;
        }
        *listed->id = '\0';
    }
    if (count > 0)
        g_ptr_array_add(corrector->warnings, MESSAGE("generate.lost-zeros", ARG("now", example),
                                                     ARG("was", was), ARG("count", count)));
}

static Message *tell_of_holder(const char *key, const char *value, const Student *listed,
                               const Student *holder)
{
    return MESSAGE(key, ARG("value", value), ARG("name", listed->name),
                   ARG("holder", holder->name));
}

/* If one row's number is the stored id of another student, the list has been renumbered. Known
 * students then keep the ids that they have. */
static void keep_row_numbers(const Corrector *corrector)
{
    Message *warning = NULL;
    for (guint row = 0; !warning && row < corrector->roster->len; row++) {
        const Student *listed = corrector->roster->pdata[row];
        const Student *holder = corrector->found[row].id_holder;
        if (holder && id_may_be_row_number(listed->id))
            warning = tell_of_holder("generate.row-numbers", listed->id, listed, holder);
    }
    if (!warning)
        return;
    g_ptr_array_add(corrector->warnings, warning);
    for (guint row = 0; row < corrector->roster->len; row++) {
        const Recognition *found = &corrector->found[row];
        Student *listed = corrector->roster->pdata[row];
        if (id_may_be_row_number(listed->id) && (found->known || found->id_holder))
            *listed->id = '\0';
    }
}

typedef enum { DETAIL_ID, DETAIL_EMAIL } Detail;

static char *detail_of(const Student *student, Detail detail)
{
    return detail == DETAIL_ID ? student->id : student->email;
}

static const Student *holder_of(const Recognition *found, Detail detail)
{
    return detail == DETAIL_ID ? found->id_holder : found->email_holder;
}

/* A classmate's id or e-mail is taken only if the list gives that classmate another. Refusing one
 * may leave a further classmate without another, so this goes on until nothing changes. */
static void settle_claims(const Corrector *corrector, Detail detail)
{
    const GPtrArray *roster = corrector->roster;
    g_autoptr(GHashTable) rows = g_hash_table_new(NULL, NULL);
    for (guint row = 0; row < roster->len; row++)
        g_hash_table_insert(rows, corrector->found[row].known, roster->pdata[row]);

    for (bool refused = true; refused;) {
        refused = false;
        for (guint row = 0; row < roster->len; row++) {
            const Student *holder = holder_of(&corrector->found[row], detail);
            const Student *holders_row = holder ? g_hash_table_lookup(rows, holder) : NULL;
            char *value = detail_of(roster->pdata[row], detail);
            if (!holder || !*value || (holders_row && *detail_of(holders_row, detail)))
                continue;
            g_ptr_array_add(corrector->warnings, tell_of_holder("generate.detail-held", value,
                                                                roster->pdata[row], holder));
            *value = '\0';
            refused = true;
        }
    }
    for (guint row = 0; row < roster->len; row++) {
        const Student *holder = holder_of(&corrector->found[row], detail);
        const char *value = detail_of(roster->pdata[row], detail);
        if (holder && *value)
            g_ptr_array_add(corrector->warnings, tell_of_holder("generate.detail-moved", value,
                                                                roster->pdata[row], holder));
    }
}

static bool replaces(const char *known, const char *listed)
{
    return *listed && !g_str_equal(known, listed);
}

/* Why the lecturer should check that the row and the stored student are one person, or NULL. */
static Message *find_doubt(const Recognition *found, const Student *listed)
{
    const Student *known = found->known;
    bool renamed = replaces(known->name, listed->name);
    if (found->in_doubt ? renamed || replaces(known->group, listed->group)
                        : renamed && name_distance(known->name, listed->name) > NAME_MAX_SLIPS)
        return MESSAGE("generate.same-student", ARG("was", known->name),
                       ARG("was-group", known->group), ARG("now", listed->name),
                       ARG("group", listed->group));
    for (Detail detail = DETAIL_ID; detail <= DETAIL_EMAIL; detail++) {
        const char *was = detail_of(known, detail), *now = detail_of(listed, detail);
        bool is_weak = found->in_doubt || (detail == DETAIL_ID && id_may_be_row_number(now));
        if (is_weak && *was && replaces(was, now) && !holder_of(found, detail))
            return MESSAGE("generate.new-detail", ARG("name", known->name), ARG("was", was),
                           ARG("now", now));
    }
    return NULL;
}

/* A list that lacks a column does not erase what is known. */
static bool take_over(Record *record, Student *known, char **detail, const char *listed)
{
    if (!replaces(*detail, listed))
        return false;
    g_autoptr(Message) note =
        MESSAGE("generate.corrected", ARG("was", *detail), ARG("now", listed));
    record_log(record, known->number, NULL, note);
    g_free(*detail);
    *detail = g_strdup(listed);
    return true;
}

/* Returns the student as they were, or NULL when nothing has changed. */
static Student *correct(const Corrector *corrector, guint row)
{
    Record *record = corrector->record;
    Student *known = corrector->found[row].known;
    const Student *listed = corrector->roster->pdata[row];
    Message *doubt = find_doubt(&corrector->found[row], listed);
    if (doubt)
        g_ptr_array_add(corrector->warnings, doubt);
    if (listed->variant && listed->variant != known->variant)
        g_ptr_array_add(corrector->warnings,
                        MESSAGE("generate.variant-kept", ARG("name", listed->name),
                                ARG("variant", known->variant), ARG("other", listed->variant)));

    g_autoptr(Student) was = student_new(known->id, known->name, known->group, known->email);
    was->number = known->number;
    bool changed = take_over(record, known, &known->name, listed->name);
    changed |= take_over(record, known, &known->group, listed->group);
    changed |= take_over(record, known, &known->id, listed->id);
    changed |= take_over(record, known, &known->email, listed->email);
    if (!changed)
        return NULL;
    record_update_student(record, known);
    return g_steal_pointer(&was);
}

/* A student who was taken for someone else gives that name back when the list has them both. */
static bool is_a_newcomer(const Corrector *corrector, const Student *was)
{
    for (guint row = 0; row < corrector->roster->len; row++) {
        const Student *listed = corrector->roster->pdata[row];
        if (!corrector->found[row].known && g_str_equal(listed->name, was->name) &&
            g_str_equal(listed->group, was->group) && !replaces(was->id, listed->id))
            return true;
    }
    return false;
}

guint correct_students(Record *record, const GPtrArray *roster, const Recognition *found,
                       GPtrArray *warnings)
{
    Corrector corrector = {record, roster, found, warnings};
    keep_zeros(&corrector);
    keep_row_numbers(&corrector);
    settle_claims(&corrector, DETAIL_ID);
    settle_claims(&corrector, DETAIL_EMAIL);

    g_autoptr(GPtrArray) former = student_list_new();
    guint count = 0;
    for (guint row = 0; row < roster->len; row++) {
        g_autoptr(Student) was = found[row].known ? correct(&corrector, row) : NULL;
        count += was != NULL;
        if (was && !is_a_newcomer(&corrector, was))
            g_ptr_array_add(former, g_steal_pointer(&was));
    }
    record_keep_former_names(record, former);
    return count;
}
