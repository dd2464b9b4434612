/* The input is typed as the answer to a question of every type. */
#include "exam/answers/answer.h"
#include "tests/fuzz/fuzz.h"

static void try_answer(const Question *question, const char *text)
{
    Value value;
    g_autoptr(Message) why = NULL;
    Reading reading = answer_read(question, text, &value, &why);
    g_assert((reading == READING_UNREADABLE) == (why != NULL));
    const Wording *wording = wording_builtin(LANGUAGE_RU);
    if (reading == READING_BLANK)
        return;
    g_autofree char *said =
        why ? wording_message(wording, why) : answer_describe(question, &value, wording);
    g_assert(g_utf8_validate(said, -1, NULL));
    if (why)
        return;

    Value key = {.number = fraction_new(100, 3), .dimensions = {3, 2, 1}, .choices = 1};
    double share = question->type->score(question, &value, &key);
    g_assert(share >= 0 && share <= 1);
    g_autoptr(json_t) json = value_to_json(&value);
    Value stored = value_from_json(json);
    g_assert(question->type->score(question, &stored, &key) == share);
}

FUZZ_TARGET(data, size)
{
    static json_t *questions;
    if (!questions)
        questions = json_load_file("tests/exam/answer_questions.json", 0, NULL);
    g_assert(json_array_size(questions) > 0);

    g_autofree char *text = g_strndup(size ? data : "", size);
    for (size_t i = 0; i < json_array_size(questions); i++) {
        g_autoptr(Question) question = answer_load_question(json_array_get(questions, i));
        try_answer(question, text);
    }
}
