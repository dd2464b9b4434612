/* Questions, and the answer types that read and compare what students write. */
#pragma once

#include "document/wording.h"
#include "exam/answers/fraction.h"

enum { VALUE_MAX_DECIMALS = 18, QUESTION_MAX_OPTIONS = 32 };

/* An answer's value. Its type decides which members count; the others are zero. */
typedef struct {
    Fraction number; /* a percentage is in percent */
    bool rounded;    /* the number was typed in decimals and may stand for a longer one */
    int decimals;    /* how many there were, once in the answer's unit: 0,813 is 81.3% and has 1 */
    gint64 dimensions[3];
    guint32
        choices; /* bit i is option i. The key of a single choice has each option that is right. */
} Value;

Value value_integer(gint64 integer);
Value value_number(Fraction number);
Value value_percent(gint64 part, gint64 whole);
Value value_dimensions(const gint64 dimensions[3]);
Value value_choices(guint32 choices);
bool value_equal(const Value *a, const Value *b); /* however many digits were typed */

/* As the record keeps it: exact. */
json_t *value_to_json(const Value *value);
Value value_from_json(const json_t *json);

typedef struct {
    char *text; /* as printed */
    /* The wording entry that it came from, or NULL. The built-in entries "<key>" and "<key>.words"
     * of every language say how else it may be written. */
    char *key;
    gint64 low, high; /* what it stands for: an integer's option is `low`; a range has both ends */
} Option;

typedef struct AnswerType AnswerType;

/* One answer that a paper asks for. It holds nothing of the key. */
typedef struct {
    char *label; /* "1.2" */
    char *name;  /* "limits" */
    const AnswerType *type;
    char *prompt;
    GArray *options; /* of Option; empty for most types */
} Question;

Question *question_new(const char *label, const char *name, const AnswerType *type,
                       const char *prompt);
void question_add_option(Question *question, const char *text, const char *key, gint64 low,
                         gint64 high);
const Option *question_option(const Question *question, guint index);
void question_free(Question *question);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Question, question_free)

guint question_hash(const Question *question);
bool question_equal(const Question *a, const Question *b);

json_t *question_to_json(const Question *question);
Question *question_from_json(const json_t *json); /* NULL when it is damaged */

struct AnswerType {
    const char *name;
    bool numbered; /* whether its options are printed with numbers and can be answered by them */

    /* False, with a new message, when the text cannot be read as an answer of this type. */
    bool (*parse)(const Question *question, const char *text, Value *value, Message **why);
    /* The share of the marks, from 0 to 1, that `given` earns when `key` is right. */
    double (*score)(const Question *question, const Value *given, const Value *key);
    /* Text that earns full marks when `value` is the key. */
    char *(*print)(const Question *question, const Value *value, const Wording *wording);
    /* A value that earns nothing when `key` is right. */
    Value (*wrong)(const Question *question, const Value *key);

    /* Whether `value` is a way to write down what the arithmetic in `folded` comes to. NULL when
     * answers of this type have no working. */
    bool (*follows)(const Question *question, const char *folded, const Value *value);
    /* What answer_could_pass() asks of one key; NULL when a value has only one way to be given. */
    bool (*could_pass)(const Question *question, const Value *value, const Value *key);
    /* What answer_describe() gives; NULL when print() says it all. */
    char *(*describe)(const Question *question, const Value *value, const Wording *wording);
};

extern const AnswerType answer_integer;    /* options, if any, are names for some of its values */
extern const AnswerType answer_decimal;    /* right when rounded or cut at the digits typed */
extern const AnswerType answer_percentage; /* the same; also 0,75 and 3/4 */
extern const AnswerType answer_dimensions; /* 3x2, (3, 2, 1), dim3(3, 2) */
extern const AnswerType answer_choice;     /* right when all that it names is in the key */
extern const AnswerType answer_choices;    /* ticking everything earns nothing */
extern const AnswerType answer_range;      /* one of the options, which are ranges of percent */

const AnswerType *answer_type_find(const char *name); /* NULL when there is none */

typedef enum { READING_BLANK, READING_UNREADABLE, READING_VALUE } Reading;

/* Reads what a student wrote; `text` may be NULL. `why` may be NULL, and is set when unreadable. */
Reading answer_read(const Question *question, const char *text, Value *value, Message **why);

/* The best share that `given` earns against any of `keys`, an array of Value. */
double answer_score(const Question *question, const Value *given, const GArray *keys);

/* Whether someone who arrived at exactly `value` would get full marks from `keys` in some way of
 * writing it down, such as rounded or cut to a whole percent. */
bool answer_could_pass(const Question *question, const Value *value, const GArray *keys);

/* How a value was understood, in full, for people: every option that it names, with its words. */
char *answer_describe(const Question *question, const Value *value, const Wording *wording);
