#include "formats/office/docx_numbering.h"

#include "formats/office/docx_styles.h"
#include "tests/support/test.h"

#define LEVEL(index, start, format, pattern)                                                       \
    "<lvl ilvl='" #index "'><start val='" #start "'/><numFmt val='" format "'/>"                   \
    "<lvlText val='" pattern "'/></lvl>"

/* clang-format off */
static const char lists[] =
    "<numbering><abstractNum abstractNumId='0'>"
        LEVEL(0, 1, "decimal", "%1.") LEVEL(1, 1, "decimal", "%1.%2.") LEVEL(2, 1, "bullet", "-")
    "</abstractNum><abstractNum abstractNumId='1'>"
        LEVEL(0, 4, "upperRoman", "Задание %1") LEVEL(1, 8, "russianLower", "%2)")
    "</abstractNum><abstractNum abstractNumId='2'><numStyleLink val='heading'/></abstractNum>"
    "<num numId='1'><abstractNumId val='0'/></num>"
    "<num numId='2'><abstractNumId val='0'/>"
        "<lvlOverride ilvl='0'><startOverride val='7'/></lvlOverride></num>"
    "<num numId='3'><abstractNumId val='1'/></num>"
    "<num numId='4'><abstractNumId val='2'/></num></numbering>";
/* clang-format on */

static const char styles[] =
    "<styles><style styleId='heading'><pPr><numPr><numId val='1'/></numPr></pPr></style>"
    "<style styleId='part'><basedOn val='heading'/><pPr><numPr><ilvl val='1'/></numPr></pPr>"
    "</style><style styleId='loop'><basedOn val='loop'/></style></styles>";

static const struct {
    const char *style;
    ListPlace place;
    const char *label;
} paragraphs[] = {
    {"", {1, 1}, "1.1."},        {"", {1, 2}, NULL},         {"", {1, 1}, "1.2."},
    {"heading", {-1, -1}, "2."}, {"part", {-1, -1}, "2.1."}, {"heading", {0, -1}, NULL},
    {"", {3, 0}, "Задание IV"},  {"", {3, 1}, "з)"},         {"", {3, 1}, "и)"},
    {"", {4, 1}, "2.2."},        {"", {2, 0}, "7."},         {"", {2, 0}, "8."},
    {"loop", {-1, -1}, NULL},    {"", {9, 0}, NULL},         {"", {1, 9}, NULL},
};

TEST(paragraphs_are_counted_in_order)
{
    g_autoptr(GBytes) lists_part = g_bytes_new_static(lists, strlen(lists));
    g_autoptr(GBytes) styles_part = g_bytes_new_static(styles, strlen(styles));
    g_autoptr(Package) package = package_new();
    package_add(package, "word/numbering.xml", lists_part);
    package_add(package, "word/styles.xml", styles_part);
    g_autoptr(Numbering) numbering = numbering_read(package, NULL);
    g_autoptr(StyleSheet) sheet = style_sheet_new();
    ck_assert(docx_styles_read(package, sheet, numbering, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(paragraphs); i++) {
        g_autofree char *label =
            numbering_next(numbering, paragraphs[i].style, paragraphs[i].place);
        ck_assert_pstr_eq(label, paragraphs[i].label);
    }
}
