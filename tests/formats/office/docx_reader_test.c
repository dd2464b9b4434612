#include "formats/office/docx_reader.h"

#include "tests/support/book.h"
#include "tests/support/test.h"

#define RUN(text) "<w:r><w:t>" text "</w:t></w:r>"
#define STYLED(style, text) "<w:r><w:rPr>" style "</w:rPr><w:t>" text "</w:t></w:r>"
#define P(content) "<w:p>" content "</w:p>"
#define CELL(text) "<w:tc>" P(RUN(text)) "</w:tc>"
#define MATH(content) "<m:oMath>" content "</m:oMath>"
#define PART(text) "<m:e>" RUN(text) "</m:e>"
#define MARK(properties) "<w:pPr><w:rPr>" properties "</w:rPr></w:pPr>"
#define CONTROL(properties, content)                                                               \
    "<w:sdt><w:sdtPr>" properties "</w:sdtPr><w:sdtContent>" content "</w:sdtContent></w:sdt>"
#define TAG "<w:tag w:val='answer-1.1'/>"
#define CODE(text) "<w:r><w:instrText>" text "</w:instrText></w:r>"
#define FIELD(code) "<w:r><w:fldChar/></w:r>" code "<w:r><w:fldChar/></w:r>"
#define FRACTION(above, below)                                                                     \
    "<m:f><m:num>" RUN(above) "</m:num><m:den>" RUN(below) "</m:den></m:f>"

/* clang-format off */
static const struct {
    const char *body, *text;
} documents[] = {
    {P(RUN("7") "<w:del>" RUN("0") "</w:del><w:ins>" RUN("5") "</w:ins>"), "1:75\n"},
    {P(STYLED("<w:strike/>", "8") STYLED("<w:vanish/>", "2") STYLED("<w:strike w:val='0'/>", "4")),
     "1:4~8~\n"},
    {P(RUN("2") STYLED("<w:vertAlign w:val='superscript'/>", "1")
                STYLED("<w:vertAlign w:val='superscript'/>", "0")), "1:2^10\n"},
    {P(RUN("4") "<w:r><w:sym w:font='Symbol' w:char='F0B4'/></w:r>" RUN("8")), "1:4×8\n"},
    {P("<w:pPr><w:tabs><w:tab/></w:tabs></w:pPr><w:r><w:instrText>PAGE</w:instrText></w:r>"
       RUN("a")), "1:a\n"},
    {P(RUN("1.1") MATH(FRACTION("48", "64"))), "1:1.1 48/64\n"},
    {P(MATH(FRACTION("40+8", "64") RUN("=") "<m:sSup><m:e>" RUN("2") "</m:e><m:sup>" RUN("3")
       "</m:sup></m:sSup>")), "1:(40+8)/64=2^3\n"},
    {P(RUN("1.1: ") "<w:r><a:blip/></w:r>"), "1:1.1: " PICTURE_MARK "\n! input.pictures\n"},
    {"<w:tr><w:tc>" P(RUN("a")) P(RUN("b")) "</w:tc></w:tr>"
     "<w:tr><w:trPr><w:gridBefore w:val='1'/></w:trPr>" CELL("c") "</w:tr>", "1:a\n1:b\n2:|c\n"},
    {"<w:tr>" CELL("a") "<w:tc><w:tr>" CELL("b") CELL("c") "</w:tr><w:p/></w:tc></w:tr>"
     P(RUN("d")), "1:a\n2:b|c\n4:d\n"},

    /* A paragraph whose mark is deleted or hidden runs on into the next. */
    {P(MARK("<w:del/>") RUN("7")) P(RUN("5")) P(RUN("a")), "1:75\n2:a\n"},
    {P(MARK("<w:vanish/>") RUN("7")) P(RUN("5")), "1:75\n"},
    {"<w:tr><w:tc>" P(MARK("<w:del/>") RUN("7")) "</w:tc>" CELL("5") "</w:tr>", "1:7|5\n"},
    {P(MARK("<w:strike/>") RUN("7")) P(RUN("5")), "1:7\n2:5\n"},

    {P(MATH("<m:d>" PART("3") PART("2") "</m:d>")), "1:(3|2)\n"},
    {P(MATH("<m:d><m:dPr><m:begChr m:val=''/><m:sepChr m:val=','/><m:endChr m:val=''/></m:dPr>"
            PART("32") PART("25") "</m:d>")), "1:32, 25\n"},
    {P(MATH("<m:eqArr>" PART("3") PART("2") "</m:eqArr>")), "1:3\n1:2\n"},
    {P(MATH("<m:m><m:mr>" PART("3") PART("2") "</m:mr></m:m>")), "1:3; 2\n"},
    {P(MATH("<m:rad><m:deg/>" PART("64") "</m:rad>")), "1:√64\n"},
    {P(MATH("<m:borderBox><m:borderBoxPr><m:strikeH/></m:borderBoxPr>" PART("4") "</m:borderBox>"
            RUN("8"))), "1:8~4~\n"},
    {P(MATH(RUN("3")) MATH(RUN("2"))), "1:3 2\n"},
    {P(FIELD(CODE(" E") CODE("Q \\f(48;64)"))), "1:" PICTURE_MARK "\n! input.pictures\n"},
    {P("<w:fldSimple w:instr='eq \\r(64)'/>"), "1:" PICTURE_MARK "\n! input.pictures\n"},
    {P(FIELD(CODE("SEQ Table")) RUN("8")), "1:8\n"},

    {P(CONTROL(TAG, RUN("75"))) P(RUN("a")), "1{answer-1.1}:75\n2:a\n"},
    {CONTROL(TAG, P(RUN("75"))), "1{answer-1.1}:75\n"},
    {P(CONTROL(TAG "<w:showingPlcHdr/>", RUN("e.g. 50"))), "1{answer-1.1}:\n"},
    {P(CONTROL("<w:showingPlcHdr/>", RUN("e.g. 50")) RUN("8")), "1:8\n"},
    /* The paper's field, as LibreOffice saves it. */
    {P("<w:bookmarkStart w:name='_field_answer-1.1'/>" RUN("впишите ответ") RUN("75")),
     "1{answer-1.1}:75\n"},
    {P("<w:bookmarkStart w:name='_GoBack'/>" RUN("впишите ответ")), "1:впишите ответ\n"},
    {"<w:tr>" CELL("1.1") "<w:tc>" P(CONTROL(TAG, RUN("75"))) "</w:tc></w:tr>",
     "1{answer-1.1}:1.1|75\n"},
};
/* clang-format on */

TEST_ROWS(text_is_read_as_it_is_seen, G_N_ELEMENTS(documents))
{
    g_autofree char *body = g_strconcat("<w:body>", documents[row].body, "</w:body>", NULL);
    g_autoptr(GBytes) bytes = TEST_ZIP("word/document.xml", body);
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, documents[row].text);
}

TEST(a_style_passes_on_the_look_that_it_is_based_on)
{
    g_autoptr(GBytes) bytes = TEST_ZIP(
        "word/styles.xml",
        "<w:styles><w:style w:styleId='a'><w:basedOn w:val='b'/></w:style>"
        "<w:style w:styleId='b'><w:basedOn w:val='a'/><w:rPr><w:strike/></w:rPr></w:style>"
        "<w:style w:styleId='c'><w:rPr><w:vanish/></w:rPr></w:style></w:styles>",
        "word/document.xml",
        P(STYLED("<w:rStyle w:val='a'/>", "4") STYLED("<w:rStyle w:val='c'/>", "2") RUN("8")));
    g_autofree char *text = test_read_bytes(bytes);
    ck_assert_str_eq(text, "1:8~4~\n");
}

TEST(a_file_from_python_docx_is_read_as_it_is_seen)
{
    g_autofree char *text = test_read_file("tests/formats/fixtures/python-docx.docx");
    ck_assert_str_eq(text, "1:strike 2~5~\n2:hidden 2\n3:superscript 2^5\n4:~4~\n6:75\n"
                           "7:(32; 25)\n8:8\n");
}

TEST(a_whole_document_keeps_its_order_and_its_labels)
{
    g_autoptr(GBytes) bytes = input_load("tests/formats/fixtures/writer.docx", NULL);
    g_autoptr(Book) book = input_read(bytes, NULL, NULL);
    g_autofree char *text = test_book_text(book);
    ck_assert_str_eq(text, "1:ФИО:|Тестова Ёлка\n1:Группа: ГР-1\n2:1. Заполняемость\n3:1.1. 75%\n"
                           "4:1.2. регистры\n5:2. Банки\n6:2.1. 8\n7:3.1|4\nсектора\n8:Конец\n"
                           "8:3.2: 50%\n");
    ck_assert_str_eq(book->sheets[0].rows[0].line, "ФИО:\tТестова Ёлка");
    ck_assert_ptr_null(book->sheets[0].rows[7].line);
}
