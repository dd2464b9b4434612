/* Each student is filed in a hash table under keys that ignore how a thing is typed: the id, the
 * e-mail, the paper's code, the group, the whole name, and the surname by itself, in Latin letters
 * and with each initial. A search takes a few candidates from that table, and compares only them
 * with the text. Former names are a second index of the same kind. */
#include "exam/students/student_index.h"

#include "exam/students/latin.h"
#include "exam/students/name.h"
#include "exam/students/name_shape.h"

enum { MAX_NAME_BYTES = 300, LETTER_BINS = 64 };

/* Filed beside the StudentTraits: a surname with an initial, and a surname in Latin letters. */
enum { FILED_INITIAL = -1, FILED_LATIN = -2 };

typedef struct {
    guint8 count[LETTER_BINS];
} LetterCounts;

struct StudentIndex {
    const GPtrArray *students;
    GHashTable *table; /* of student_key.h; a key starts with its trait */
    GHashTable *by_number;
    LetterCounts *letters; /* of each student's name */
    StudentIndex *former;  /* of the students as they once were, which it owns; may be NULL */
};

static LetterCounts count_letters(const char *key)
{
    LetterCounts letters = {0};
    for (const char *at = key; *at; at = g_utf8_next_char(at))
        letters.count[g_utf8_get_char(at) % LETTER_BINS] += *at != ' ';
    return letters;
}

static void file_under(StudentIndex *index, int trait, const char *key, const Student *student)
{
    if (*key)
        student_table_add(index->table, g_strdup_printf("%d %s", trait, key), student);
}

static GPtrArray *look_up(const StudentIndex *index, int trait, const char *key)
{
    g_autofree char *filed = g_strdup_printf("%d %s", trait, key);
    GPtrArray *students = g_hash_table_lookup(index->table, filed);
    return students ? g_ptr_array_copy(students, NULL, NULL) : g_ptr_array_new();
}

static char *text_of(const NameWord *first, const NameWord *last)
{
    return g_strndup(first->start, last->end - first->start);
}

/* Every way to write a name keeps the surname and the first letter of some other word. */
static char *initial_key(const char *surname, const char *other)
{
    return g_strdup_printf("%s %.*s", surname, (int)(g_utf8_next_char(other) - other), other);
}

static void file_surname(StudentIndex *index, const NameWord *word, char *const *keys,
                         const Student *student)
{
    g_autofree char *text = text_of(word, word);
    g_autofree char *surname = name_key(text), *latin = latin_key(text, LATIN_USUAL);
    file_under(index, TRAIT_SURNAME, surname, student);
    file_under(index, FILED_LATIN, latin, student);
    for (char *const *other = keys; *other; other++) {
        g_autofree char *key = initial_key(surname, *other);
        file_under(index, FILED_INITIAL, key, student);
    }
}

static void file_typed(StudentIndex *index, StudentTraits trait, const char *text,
                       const Student *student)
{
    g_autofree char *key = student_typed_key(text, trait);
    file_under(index, trait, key, student);
    if (trait == TRAIT_ID)
        file_under(index, TRAIT_NUMBER, key + strspn(key, "0"), student);
}

static LetterCounts file_name(StudentIndex *index, const Student *student)
{
    g_autofree char *key = name_key(student->name);
    file_under(index, TRAIT_NAME, key, student);
    g_auto(GStrv) keys = g_strsplit(key, " ", -1);
    g_autoptr(NameWords) name = name_words_new(student->name);
    if (name->count > 0)
        file_surname(index, &name->words[0], keys, student);
    if (name->count > 2 && !name_word_is_patronymic(&name->words[name->count - 1]))
        file_surname(index, &name->words[name->count - 1], keys, student);
    g_autofree char *whole_surname = student_key(student, TRAIT_SURNAME);
    if (strchr(whole_surname, ' ')) /* «Варпова-Блочная» is two words */
        file_under(index, TRAIT_SURNAME, whole_surname, student);
    return count_letters(key);
}

StudentIndex *student_index_new(const GPtrArray *students, bool personal)
{
    StudentIndex *index = g_new(StudentIndex, 1);
    *index = (StudentIndex){.students = students,
                            .table = student_table_new(NULL, 0),
                            .by_number = g_hash_table_new(g_int64_hash, g_int64_equal),
                            .letters = g_new(LetterCounts, students->len)};
    for (guint i = 0; i < students->len; i++) {
        Student *student = students->pdata[i];
        g_hash_table_insert(index->by_number, &student->number, student);
        file_typed(index, TRAIT_ID, student->id, student);
        file_typed(index, TRAIT_EMAIL, student->email, student);
        file_typed(index, TRAIT_PAPER, personal ? student->paper : "", student);
        file_typed(index, TRAIT_GROUP, student->group, student);
        index->letters[i] = file_name(index, student);
    }
    return index;
}

void student_index_add_former(StudentIndex *index, GPtrArray *former_taken)
{
    g_assert(!index->former);
    index->former = student_index_new(former_taken, true);
}

void student_index_free(StudentIndex *index)
{
    if (!index)
        return;
    if (index->former)
        g_ptr_array_unref((GPtrArray *)index->former->students);
    student_index_free(index->former);
    g_hash_table_unref(index->table);
    g_hash_table_unref(index->by_number);
    g_free(index->letters);
    g_free(index);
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

static GPtrArray *find_named(const StudentIndex *index, const char *name)
{
    g_autofree char *key = name_key(strlen(name) <= MAX_NAME_BYTES ? name : "");
    g_auto(GStrv) words = g_strsplit(key, " ", -1);
    GPtrArray *found = look_up(index, TRAIT_NAME, key);
    if (found->len > 0 && name_has_patronymic(name))
        return found;

    for (char **surname = words; *surname; surname++) {
        g_autoptr(GPtrArray) bearers = look_up(index, TRAIT_SURNAME, *surname);
        for (char **other = words; bearers->len > 0 && *other; other++) {
            g_autofree char *initial = initial_key(*surname, *other);
            g_autoptr(GPtrArray) some = look_up(index, FILED_INITIAL, initial);
            for (guint i = 0; other != surname && i < some->len; i++)
                if (!g_ptr_array_find(found, some->pdata[i], NULL) &&
                    name_fits(name, ((Student *)some->pdata[i])->name))
                    g_ptr_array_add(found, some->pdata[i]);
        }
    }
    g_ptr_array_sort(found, by_number);
    return found;
}

static GPtrArray *find_with(const StudentIndex *index, StudentTraits trait, const char *text)
{
    if (trait == TRAIT_NAME)
        return find_named(index, text);
    g_autofree char *key = student_typed_key(text, trait);
    GPtrArray *found = look_up(index, trait, key);
    if (trait == TRAIT_ID && found->len == 0)
        student_index_merge(found, look_up(index, TRAIT_NUMBER, key + strspn(key, "0")));
    return found;
}

GPtrArray *student_index_with(const StudentIndex *index, StudentTraits trait, const char *text)
{
    GPtrArray *found = find_with(index, trait, text);
    bool has_one_holder = trait == TRAIT_ID || trait == TRAIT_EMAIL;
    if (!index->former || index->former->students->len == 0 || (has_one_holder && found->len > 0))
        return found;

    g_autoptr(GPtrArray) former = find_with(index->former, trait, text);
    for (guint i = 0; i < former->len; i++) {
        const Student *was = former->pdata[i], *today = student_index_by_number(index, was->number);
        /* «Иванов Иван», since completed, must not go on fitting every patronymic. */
        bool was_only_shorter = today && trait == TRAIT_NAME && name_fits(was->name, today->name);
        if (today && !was_only_shorter && !g_ptr_array_find(found, today, NULL))
            g_ptr_array_add(found, (Student *)today);
    }
    if (former->len > 0)
        g_ptr_array_sort(found, by_number);
    return found;
}

/* «Иванов Иван» is not the whole name in «Иванов Иван Сергеевич», nor «Иванов И.» in «Иванов И.
 * С.». */
static bool continues_name(const NameWord *word)
{
    return name_word_is_patronymic(word) || (word->length == 1 && !word->has_small_letter);
}

/* Tries runs of words as names, the longest first. The text has no digits. */
static void add_names(const StudentIndex *index, const char *text, GPtrArray *found)
{
    g_autoptr(NameWords) line = name_words_new(text);
    const NameWord *words = line->words;
    for (int start = 0; start < line->count; start++) {
        if (start > 0 && words[start].length == 1 && continues_name(&words[start - 1]))
            continue;
        for (int end = MIN(line->count, start + NAME_MAX_WORDS); end - start >= 2; end--) {
            g_autofree char *name = text_of(&words[start], &words[end - 1]);
            g_autoptr(GPtrArray) named = student_index_with(index, TRAIT_NAME, name);
            if (named->len > 0 && (end == line->count || !continues_name(&words[end]))) {
                student_index_merge(found, g_steal_pointer(&named));
                start = end - 1;
                break;
            }
        }
    }
}

GPtrArray *student_index_mentioned(const StudentIndex *index, const char *text)
{
    GPtrArray *owners = g_ptr_array_new(), *named = g_ptr_array_new();
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t\n_.,:;()", -1);
    for (char **piece = pieces; *piece; piece++)
        if (strchr(*piece, '-'))
            student_index_merge(owners, student_index_with(index, TRAIT_PAPER, *piece));
    g_auto(GStrv) lines = g_strsplit_set(text, "\n,;()" G_CSET_DIGITS, -1);
    for (char **line = lines; *line; line++)
        add_names(index, *line, named);

    /* A personal paper's code tells namesakes apart. */
    if (owners->len == 1 && g_ptr_array_find(named, owners->pdata[0], NULL))
        g_ptr_array_set_size(named, 0);
    student_index_merge(owners, named);
    g_ptr_array_sort(owners, by_number);
    return owners;
}

/* A short number is a page, as in "2.jpg", and the one in "test_2026.docx" is a year: not ids. */
static GPtrArray *hinted_by_id(const StudentIndex *index, const char *text)
{
    enum { SHORTEST_ID_BYTES = 4 };
    GPtrArray *found = g_ptr_array_new();
    g_auto(GStrv) pieces = g_strsplit_set(text, " \t\n_.,:;()", -1);
    bool is_all_of_it = g_strv_length(pieces) <= 2;
    for (char **piece = pieces; *piece; piece++) {
        g_autofree char *key = student_typed_key(*piece, TRAIT_ID);
        bool is_year = strlen(key) == strlen("2026") && g_str_has_prefix(key, "20");
        if (strlen(key) >= SHORTEST_ID_BYTES && (is_all_of_it || !is_year))
            student_index_merge(found, look_up(index, TRAIT_ID, key));
    }
    return found;
}

/* «ИвановИИ» and "IvanovKR" are two words each. */
static NameWords *split_humps(const char *text)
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
    return name_words_new(spaced->str);
}

static GPtrArray *with_surname(const StudentIndex *index, const NameWord *surname)
{
    enum { SHORTEST_LATIN_BYTES = 3 };
    g_autofree char *word = text_of(surname, surname);
    GPtrArray *found = student_index_with(index, TRAIT_SURNAME, word);
    bool may_be_latin = g_str_is_ascii(word) && strlen(word) >= SHORTEST_LATIN_BYTES;
    for (LatinHabit habit = 0; may_be_latin && found->len == 0 && habit < LATIN_HABITS; habit++) {
        g_autofree char *key = latin_key(word, habit);
        student_index_merge(found, look_up(index, FILED_LATIN, key));
    }
    return found;
}

static char *latin_of(const NameWord *word)
{
    g_autofree char *text = text_of(word, word);
    return latin_key(text, LATIN_USUAL);
}

/* Of namesakes, keeps those whose first name is among the words, if anybody's is. */
static void narrow_by_first_name(GPtrArray *students, const NameWords *text)
{
    g_autoptr(GHashTable) keys = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (int i = 0; i < text->count; i++)
        g_hash_table_add(keys, latin_of(&text->words[i]));
    g_hash_table_remove(keys, "");
    g_autoptr(GPtrArray) named = g_ptr_array_new();
    for (guint i = 0; i < students->len; i++) {
        g_autoptr(NameWords) name = name_words_new(((Student *)students->pdata[i])->name);
        g_autofree char *key = name->count > 1 ? latin_of(&name->words[1]) : NULL;
        if (key && g_hash_table_contains(keys, key))
            g_ptr_array_add(named, students->pdata[i]);
    }
    if (named->len > 0) {
        g_ptr_array_set_size(students, 0);
        g_ptr_array_extend(students, named, NULL, NULL);
    }
}

GPtrArray *student_index_hinted(const StudentIndex *index, const char *text)
{
    GPtrArray *found = hinted_by_id(index, text);
    g_autoptr(NameWords) words = split_humps(found->len == 0 ? text : "");
    for (int i = 0; i < words->count; i++)
        student_index_merge(found, with_surname(index, &words->words[i]));
    if (found->len > 1)
        narrow_by_first_name(found, words);
    g_ptr_array_sort(found, by_number);
    return found;
}

GPtrArray *student_index_namesakes(const StudentIndex *index, const Student *student)
{
    g_autoptr(NameWords) name = name_words_new(student->name);
    g_autofree char *surname = name->count > 0 ? text_of(name->words, name->words) : g_strdup("");
    return student_index_with(index, TRAIT_SURNAME, surname);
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

GPtrArray *student_index_near(const StudentIndex *index, const char *name)
{
    GPtrArray *found = g_ptr_array_new();
    if (strlen(name) > MAX_NAME_BYTES)
        return found;
    g_autofree char *key = name_key(name);
    LetterCounts typed = count_letters(key);
    guint ends[NAME_MAX_SLIPS + 1] = {0}; /* of those with so many slips or fewer */
    for (guint i = 0; *key && i < index->students->len; i++) {
        /* Each letter that the student's name lacks is a slip, and counting them is quick. */
        int lacking = 0;
        for (int bin = 0; bin < LETTER_BINS; bin++)
            lacking += MAX(typed.count[bin] - index->letters[i].count[bin], 0);
        int slips =
            lacking > NAME_MAX_SLIPS ? lacking : count_slips(name, index->students->pdata[i]);
        if (slips <= NAME_MAX_SLIPS)
            g_ptr_array_insert(found, (int)ends[slips], index->students->pdata[i]);
        for (; slips <= NAME_MAX_SLIPS; slips++)
            ends[slips]++;
    }
    return found;
}

const GPtrArray *student_index_students(const StudentIndex *index)
{
    return index->students;
}

const Student *student_index_by_number(const StudentIndex *index, gint64 number)
{
    return g_hash_table_lookup(index->by_number, &number);
}
