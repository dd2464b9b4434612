/* The layout of the XLSX answer form, which the generator writes and the grader reads.
 *
 * Its first sheet has three columns. At the top, rows have a title in the second ("ФИО", "Группа",
 * "Номер зачётной книжки", "Вариант", "Код работы") and its value in the third; on a shared paper's
 * form the student fills in the first three. Then, under a header row ("№", "Вопрос", "Ответ"),
 * each question has its label, its prompt and the cell for the answer, with a row across for each
 * task's title. A drop-down list holds what question_option_line() gives.
 *
 * A hidden sheet has the paper's questions, so that a form can be checked far from its exam: a row
 * for each, whose first cell is the text of question_to_json().
 */
#pragma once

enum { FORM_LABEL_COLUMN, FORM_PROMPT_COLUMN, FORM_ANSWER_COLUMN };

#define FORM_QUESTIONS_SHEET "gpuexam-questions"
