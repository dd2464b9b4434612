/* Each student is filed in hash tables under keys that ignore how a thing is typed: the id, the
 * e-mail, the paper's code, the group, the whole name, and the surname by itself, in Latin letters
 * and with each initial. A search takes a few candidates from those tables, and compares only them
 * with the text. Former names are a second index of the same kind. */
#include "exam/students/student_index.h"

#include "exam/students/latin.h"
#include "exam/students/name.h"
#include "exam/students/name_words.h"
#include "exam/words.h"

enum { MAX_NAME_BYTES = 300, MAX_NAME_WORDS = 5, LETTER_BINS = 64 };

/* Beyond the StudentIndexFields. */
enum { INDEX_BARE_ID = STUDENT_INDEX_NAME + 1, INDEX_INITIAL, INDEX_LATIN, INDEX_COUNT };

typedef struct {
    guint8 count[LETTER_BINS];
} Letters;

struct StudentIndex {
    const GPtrArray *students;
    GHashTable *index[INDEX_COUNT]; /* arrays of Students */
    GHashTable *by_number;
    Letters *letters;     /* of each student's name */
    StudentIndex *former; /* of the students as they once were, which it owns; may be NULL */
};

/* Without spaces and signs, and with Latin twins for Cyrillic letters. */
static char *code_key(const char *folded)
{
    GString *key = g_string_new(NULL);
    for (const char *at = folded; *at; at = g_utf8_next_char(at)) {
        gunichar c = g_utf8_get_char(at);
        char twin = name_latin_twin(c);
        if (twin)
            g_string_append_c(key, twin);
        else if (g_unichar_isalnum(c))
            g_string_append_unichar(key, c);
    }
    return g_string_free(key, FALSE);
}

char *student_index_key(StudentIndexField field, const char *text)
{
    if (field == STUDENT_INDEX_NAME || field == STUDENT_INDEX_SURNAME)
        return name_key(text);
    g_autofree char *folded = words_fold(text);
    return field == STUDENT_INDEX_EMAIL ? g_steal_pointer(&folded) : code_key(folded);
}

/* Runs of letters and runs of digits, as they are written. */
static GStrv split_words(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GPtrArray *words = g_ptr_array_new();
    for (const char *at = valid, *end; *at; at = end) {
        for (end = at; g_unichar_isalpha(g_utf8_get_char(end)) ||
                       g_unichar_ismark(g_utf8_get_char(end)) || *end == '\'';)
            end = g_utf8_next_char(end);
        end += end == at ? strspn(at, "0123456789") : 0;
        if (end > at)
            g_ptr_array_add(words, g_strndup(at, end - at));
        else
            end = g_utf8_next_char(at);
    }
    g_ptr_array_add(words, NULL);
    return (GStrv)g_ptr_array_free(words, FALSE);
}

static Letters count_letters(const char *key)
{
    Letters letters = {0};
    for (const char *at = key; *at; at = g_utf8_next_char(at))
        letters.count[g_utf8_get_char(at) % LETTER_BINS] += *at != ' ';
    return letters;
}

static void index_add(StudentIndex *student_index, int index, const char *key, Student *student)
{
    if (!*key)
        return;
    GPtrArray *students = g_hash_table_lookup(student_index->index[index], key);
    if (!students)
        g_hash_table_insert(student_index->index[index], g_strdup(key),
                            students = g_ptr_array_new());
    if (students->len == 0 || students->pdata[students->len - 1] != student)
        g_ptr_array_add(students, student);
}

/* Every way to write a name keeps the surname and the first letter of some other word. */
static char *initial_key(const char *surname, const char *other)
{
    return g_strdup_printf("%s %.*s", surname, (int)(g_utf8_next_char(other) - other), other);
}

static void index_surname(StudentIndex *student_index, const char *word, char *const *keys,
                          Student *student)
{
    g_autofree char *surname = name_key(word);
    g_autofree char *latin = latin_key(word, LATIN_USUAL);
    index_add(student_index, STUDENT_INDEX_SURNAME, surname, student);
    index_add(student_index, INDEX_LATIN, latin, student);
    for (char *const *other = keys; *other; other++) {
        g_autofree char *key = initial_key(surname, *other);
        index_add(student_index, INDEX_INITIAL, key, student);
    }
}

static void index_student(StudentIndex *student_index, Student *student, Letters *letters,
                          bool personal)
{
    const char *texts[] = {[STUDENT_INDEX_ID] = student->id,
                           [STUDENT_INDEX_EMAIL] = student->email,
                           [STUDENT_INDEX_PAPER] = personal ? student->paper : "",
                           [STUDENT_INDEX_GROUP] = student->group};
    for (StudentIndexField field = 0; field <= STUDENT_INDEX_GROUP; field++) {
        g_autofree char *key = student_index_key(field, texts[field]);
        index_add(student_index, field, key, student);
        if (field == STUDENT_INDEX_ID)
            index_add(student_index, INDEX_BARE_ID, key + strspn(key, "0"), student);
    }
    g_autofree char *name = name_key(student->name);
    index_add(student_index, STUDENT_INDEX_NAME, name, student);
    *letters = count_letters(name);

    g_auto(GStrv) keys = g_strsplit(name, " ", -1);
    g_auto(GStrv) words = split_words(student->name);
    guint count = g_strv_length(words);
    if (count > 0)
        index_surname(student_index, words[0], keys, student);
    g_autofree char *ends = count > 2 ? g_strjoin(" ", words[0], words[count - 1], NULL) : NULL;
    if (ends && !name_has_patronymic(ends))
        index_surname(student_index, words[count - 1], keys, student);
}

StudentIndex *student_index_new(const GPtrArray *students, bool personal)
{
    StudentIndex *student_index = g_new(StudentIndex, 1);
    *student_index =
        (StudentIndex){students, .by_number = g_hash_table_new(g_int64_hash, g_int64_equal),
                       .letters = g_new(Letters, students->len)};
    for (int i = 0; i < INDEX_COUNT; i++)
        student_index->index[i] = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                        (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        g_hash_table_insert(student_index->by_number, &student->number, student);
        index_student(student_index, student, &student_index->letters[i], personal);
    }
    return student_index;
}

void student_index_add_former(StudentIndex *student_index, GPtrArray *former_taken)
{
    g_assert(!student_index->former);
    student_index->former = student_index_new(former_taken, false);
}

void student_index_free(StudentIndex *student_index)
{
    if (!student_index)
        return;
    if (student_index->former)
        g_ptr_array_unref((GPtrArray *)student_index->former->students);
    student_index_free(student_index->former);
    for (int i = 0; i < INDEX_COUNT; i++)
        g_hash_table_unref(student_index->index[i]);
    g_hash_table_unref(student_index->by_number);
    g_free(student_index->letters);
    g_free(student_index);
}

static GPtrArray *look_up(const StudentIndex *student_index, int index, const char *key)
{
    GPtrArray *students = g_hash_table_lookup(student_index->index[index], key);
    return students ? g_ptr_array_copy(students, NULL, NULL) : g_ptr_array_new();
}

static int by_number(const void *a, const void *b)
{
    gint64 left = (*(Student *const *)a)->number, right = (*(Student *const *)b)->number;
    return (left > right) - (left < right);
}

void student_index_merge(GPtrArray *students, GPtrArray *more_taken)
{
    g_autoptr(GPtrArray) more = more_taken;
    for (guint i = 0; i < more->len; i++)
        if (!g_ptr_array_find(students, more->pdata[i], NULL))
            g_ptr_array_add(students, more->pdata[i]);
}

static GPtrArray *find_named(const StudentIndex *student_index, const char *name)
{
    g_autofree char *key = name_key(strlen(name) <= MAX_NAME_BYTES ? name : "");
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    GPtrArray *found = look_up(student_index, STUDENT_INDEX_NAME, key);
    if (found->len > 0 && name_has_patronymic(name))
        return found;

    for (char **surname = words; *surname; surname++) {
        if (!g_hash_table_contains(student_index->index[STUDENT_INDEX_SURNAME], *surname))
            continue;
        for (char **other = words; *other; other++) {
            g_autofree char *initial = initial_key(*surname, *other);
            GPtrArray *some = g_hash_table_lookup(student_index->index[INDEX_INITIAL], initial);
            for (guint i = 0; other != surname && some && i < some->len; i++)
                if (!g_ptr_array_find(found, some->pdata[i], NULL) &&
                    name_fits(name, ((Student *)some->pdata[i])->name))
                    g_ptr_array_add(found, some->pdata[i]);
        }
    }
    g_ptr_array_sort(found, by_number);
    return found;
}

static GPtrArray *find_with(const StudentIndex *student_index, StudentIndexField field,
                            const char *text)
{
    if (field == STUDENT_INDEX_NAME)
        return find_named(student_index, text);
    g_autofree char *key = student_index_key(field, text);
    if (field == STUDENT_INDEX_ID &&
        !g_hash_table_contains(student_index->index[STUDENT_INDEX_ID], key))
        return look_up(student_index, INDEX_BARE_ID, key + strspn(key, "0"));
    return look_up(student_index, field, key);
}

GPtrArray *student_index_with(const StudentIndex *student_index, StudentIndexField field,
                              const char *text)
{
    GPtrArray *found = find_with(student_index, field, text);
    bool has_one_holder = field == STUDENT_INDEX_ID || field == STUDENT_INDEX_EMAIL;
    if (!student_index->former || (has_one_holder && found->len > 0))
        return found;

    g_autoptr(GPtrArray) former = find_with(student_index->former, field, text);
    for (guint i = 0; i < former->len; i++) {
        const Student *was = former->pdata[i],
                      *today = student_index_by_number(student_index, was->number);
        /* «Иванов Иван», since completed, must not go on fitting every patronymic. */
        bool was_only_shorter =
            today && field == STUDENT_INDEX_NAME && name_fits(was->name, today->name);
        if (today && !was_only_shorter && !g_ptr_array_find(found, today, NULL))
            g_ptr_array_add(found, (Student *)today);
    }
    if (former->len > 0)
        g_ptr_array_sort(found, by_number);
    return found;
}

/* «Иванов Иван» is not the whole name in «Иванов Иван Сергеевич» or «Иванов И. С.». */
static bool name_goes_on(const char *last, const char *next)
{
    if (!next || g_ascii_isdigit(*next))
        return false;
    g_autofree char *both = g_strjoin(" ", last, next, NULL);
    return name_has_patronymic(both) ||
           (g_utf8_strlen(next, -1) == 1 && g_unichar_isupper(g_utf8_get_char(next)));
}

static void add_names(const StudentIndex *student_index, const char *line, GPtrArray *found)
{
    g_auto(GStrv) words = split_words(line);
    int count = (int)g_strv_length(words);
    for (int start = 0; start < count; start++) {
        int end = start;
        while (end < count && end - start < MAX_NAME_WORDS && !g_ascii_isdigit(*words[end]))
            end++;
        for (; end - start >= 2; end--) {
            char *next = g_steal_pointer(&words[end]);
            g_autofree char *name = g_strjoinv(" ", words + start);
            words[end] = next;
            GPtrArray *named = student_index_with(student_index, STUDENT_INDEX_NAME, name);
            bool whole = named->len > 0 && !name_goes_on(words[end - 1], next) &&
                         !(start > 0 && g_utf8_strlen(words[start], -1) == 1 &&
                           name_goes_on(words[start], words[start - 1]));
            if (whole) {
                student_index_merge(found, named);
                start = end - 1;
                break;
            }
            g_ptr_array_unref(named);
        }
    }
}

GPtrArray *student_index_mentioned(const StudentIndex *student_index, const char *text)
{
    GPtrArray *owners = g_ptr_array_new(), *named = g_ptr_array_new();
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t\n_.,:;()", -1);
    for (char **piece = pieces; *piece; piece++)
        if (strchr(*piece, '-'))
            student_index_merge(owners,
                                student_index_with(student_index, STUDENT_INDEX_PAPER, *piece));
    g_auto(GStrv) lines = g_strsplit_set(text, "\n,;()", -1);
    for (char **line = lines; *line; line++)
        add_names(student_index, *line, named);

    /* A personal paper's code tells namesakes apart. */
    if (owners->len == 1 && g_ptr_array_find(named, owners->pdata[0], NULL))
        g_ptr_array_set_size(named, 0);
    student_index_merge(owners, named);
    g_ptr_array_sort(owners, by_number);
    return owners;
}

/* "2.jpg" is a page, and "test_2026.docx" has a year. */
static GPtrArray *hinted_by_id(const StudentIndex *student_index, const char *text)
{
    enum { SHORTEST_ID_BYTES = 4 };
    GPtrArray *found = g_ptr_array_new();
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t\n_.,:;()", -1);
    bool is_all_of_it = g_strv_length(pieces) <= 2;
    for (char **piece = pieces; *piece; piece++) {
        g_autofree char *key = student_index_key(STUDENT_INDEX_ID, *piece);
        bool is_year = strlen(key) == strlen("2026") && g_str_has_prefix(key, "20");
        if (strlen(key) >= SHORTEST_ID_BYTES && (is_all_of_it || !is_year))
            student_index_merge(found, look_up(student_index, STUDENT_INDEX_ID, key));
    }
    return found;
}

/* «ИвановИИ» and "IvanovKR" are two words each. */
static GStrv split_humps(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autoptr(GString) spaced = g_string_new(NULL);
    gunichar last = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_islower(last) && g_unichar_isupper(letter))
            g_string_append_c(spaced, ' ');
        g_string_append_unichar(spaced, last = letter);
    }
    return split_words(spaced->str);
}

static GPtrArray *with_surname(const StudentIndex *student_index, const char *word)
{
    enum { SHORTEST_LATIN_BYTES = 3 };
    GPtrArray *found = student_index_with(student_index, STUDENT_INDEX_SURNAME, word);
    bool may_be_latin = g_str_is_ascii(word) && strlen(word) >= SHORTEST_LATIN_BYTES;
    for (LatinHabit habit = 0; may_be_latin && found->len == 0 && habit < LATIN_HABITS; habit++) {
        g_autofree char *key = latin_key(word, habit);
        student_index_merge(found, look_up(student_index, INDEX_LATIN, key));
    }
    return found;
}

/* Of namesakes, keeps those whose first name is among the words, if anybody's is. */
static void narrow_by_first_name(GPtrArray *students, char *const *words)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (char *const *word = words; *word; word++)
        g_hash_table_add(keys, latin_key(*word, LATIN_USUAL));
    g_hash_table_remove(keys, "");
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; i < students->len; i++) {
        g_auto(GStrv) name = split_words(((Student *)students->pdata[i])->name);
        g_autofree char *key = name[0] && name[1] ? latin_key(name[1], LATIN_USUAL) : NULL;
        if (key && g_hash_table_contains(keys, key))
            g_ptr_array_add(named, students->pdata[i]);
    }
    if (named->len > 0) {
        g_ptr_array_set_size(students, 0);
        g_ptr_array_extend(students, named, NULL, NULL);
    }
}

GPtrArray *student_index_hinted(const StudentIndex *student_index, const char *text)
{
    GPtrArray *found = hinted_by_id(student_index, text);
    g_auto(GStrv) words = split_humps(found->len == 0 ? text : "");
    for (char **word = words; *word; word++)
        student_index_merge(found, with_surname(student_index, *word));
    if (found->len > 1)
        narrow_by_first_name(found, words);
    g_ptr_array_sort(found, by_number);
    return found;
}

GPtrArray *student_index_namesakes(const StudentIndex *student_index, const Student *student)
{
    g_auto(GStrv) words = split_words(student->name);
    return student_index_with(student_index, STUDENT_INDEX_SURNAME, words[0] ? words[0] : "");
}

/* The last of three or more words may be left out as well: not every patronymic looks like one. */
static int count_slips(const char *name, const Student *student)
{
    int slips = name_distance(name, student->name);
    const char *last_space = strrchr(student->name, ' ');
    if (last_space == strchr(student->name, ' '))
        return slips;
    g_autofree char *shorter = g_strndup(student->name, last_space - student->name);
    int fewer = name_distance(name, shorter);
    return MIN(slips, fewer);
}

bool student_index_is_near(const char *name, const Student *student)
{
    return strlen(name) <= MAX_NAME_BYTES && count_slips(name, student) <= NAME_MAX_SLIPS;
}

GPtrArray *student_index_near(const StudentIndex *student_index, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    if (strlen(name) > MAX_NAME_BYTES)
        return found;
    g_autofree char *key = name_key(name);
    Letters typed = count_letters(key);
    guint ends[NAME_MAX_SLIPS + 1] = {0}; /* of those with so many slips or fewer */
    for (guint i = 0; *key && i < student_index->students->len; i++) {
        /* Each letter that the student's name lacks is a slip, and counting them is quick. */
        int lacking = 0;
        for (int bin = 0; bin < LETTER_BINS; bin++)
            lacking += MAX(typed.count[bin] - student_index->letters[i].count[bin], 0);
        int slips = lacking > NAME_MAX_SLIPS ? lacking
                                             : count_slips(name, student_index->students->pdata[i]);
        if (slips <= NAME_MAX_SLIPS)
            g_ptr_array_insert(found, (int)ends[slips], student_index->students->pdata[i]);
        for (; slips <= NAME_MAX_SLIPS; slips++)
            ends[slips]++;
    }
    return found;
}

const GPtrArray *student_index_students(const StudentIndex *student_index)
{
    return student_index->students;
}

const Student *student_index_by_number(const StudentIndex *student_index, gint64 number)
{
    return g_hash_table_lookup(student_index->by_number, &number);
}
