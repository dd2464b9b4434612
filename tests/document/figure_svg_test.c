#include "document/figure_svg.h"

#include <expat.h>

#include "tests/formats/sample.h"
#include "tests/support/test.h"

TEST(is_well_formed_and_has_every_shape)
{
    g_autoptr(Figure) figure = sample_figure();
    g_autoptr(GString) svg = g_string_new(NULL);
    figure_append_svg(svg, figure, "a & b");

    XML_Parser parser = XML_ParserCreate(NULL);
    ck_assert_int_eq(XML_Parse(parser, svg->str, (int)svg->len, true), XML_STATUS_OK);
    XML_ParserFree(parser);
    assert_contains(svg->str, "viewBox=\"-1 -1 482 62\"");
    assert_contains(svg->str, "<title>a &amp; b</title>");
    assert_contains(svg->str, "x=\"110\" y=\"0\" width=\"100\" height=\"30\" fill=\"rgb(217,");
    assert_contains(svg->str, "d=\"M0 40.25l480 0\" stroke=\"#000\" stroke-width=\"0.5\"");
    assert_contains(svg->str, "stroke-dasharray");
    assert_contains(svg->str, "font-size=\"7.5\" text-anchor=\"end\">1024</text>");
    assert_contains(svg->str, "fill=\"#fff\">регистры</text>");
    ck_assert(!strstr(svg->str, "style") && !strstr(svg->str, " id="));
}

TEST(hatching_stays_inside_its_box)
{
    g_autoptr(Figure) figure = figure_new(20, 20);
    figure_box(figure, 10, 0, -10, 5, FILL_HATCHED, STROKE_NONE);
    g_autoptr(GString) svg = g_string_new(NULL);
    figure_append_svg(svg, figure, "");
    assert_contains(svg->str, "<rect x=\"0\" y=\"0\" width=\"10\"");
    assert_contains(svg->str, "d=\"M0 5l5 -5M5 5l5 -5\"");
}
