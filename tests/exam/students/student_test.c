#include "exam/students/student.h"

#include "tests/support/test.h"

/* These seed papers. If one changes, students get other papers from the same secret. */
static const struct {
    const char *id, *name, *group, *email, *identity;
} pinned[] = {
    {"000127", "Иванов Иван", "ИУ7-31", "a@example.com", "id:000127"},
    {" 21У 127", "", "", "", "id:21у127"},
    {" ", "Иванов Иван", "ИУ7-31", " A.B@Example.com", "email:a.b@example.com"},
    {"", "Семёнов Пётр Ильич", "ИУ7-31", "", "name:ильич петр семенов/иу7-31"},
    {NULL, " ильич\u00a0 ПЕ\u0308ТР\tСеменов ", "иу7 - 31", NULL, "name:ильич петр семенов/иу7-31"},
    {"", "Римская-Корсакова Юлия", "", "", "name:римская-корсакова юлия/"},
    {"", "Smith John", "", "", "name:john smith/"},
};

TEST_ROWS(identities_never_change, G_N_ELEMENTS(pinned))
{
    g_autoptr(Student) student =
        student_new(pinned[row].id, pinned[row].name, pinned[row].group, pinned[row].email);
    g_autofree char *identity = student_identity(student);
    ck_assert_str_eq(identity, pinned[row].identity);
}
