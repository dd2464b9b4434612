#include "solver/access_figure.h"

#include "emulator/rules/banks.h"
#include "emulator/rules/sectors.h"

Figure *access_figure_banks(WarpRequest request, int banks, int from, const char *legend)
{
    BankStacks stacks;
    banks_stack(request, banks, banks_conflict(request, banks).worst_lane,
                banks_group_size(request, banks), &stacks);
    double width = (double)FIGURE_WIDTH / banks, height = stacks.degree > 8 ? 8 : 12;
    double ground = stacks.degree * height + 1;

    Figure *figure = figure_new(FIGURE_WIDTH, ground + 28);
    for (int bank = 0; bank < banks; bank++) {
        double middle = (bank + 0.5) * width;
        bool worst = stacks.degree > 1 && stacks.heights[bank] == stacks.degree;
        for (int i = 0; i < stacks.heights[bank]; i++) {
            gint64 word = stacks.words[bank][i] + from;
            double top = ground - (i + 1) * height;
            FigureFont font = {word < 1000 ? 6.5 : 5, ANCHOR_MIDDLE, .white = worst};
            figure_box(figure, bank * width + 0.5, top, width - 1, height,
                       worst ? FILL_DARK : FILL_LIGHT, STROKE_THIN);
            figure_number(figure, middle, top + height / 2, font, word);
        }
        figure_number(figure, middle, ground + 8, (FigureFont){7, ANCHOR_MIDDLE, worst},
                      bank + from);
    }
    figure_line(figure, 0, ground, FIGURE_WIDTH, ground, STROKE_THICK);
    figure_label(figure, FIGURE_WIDTH / 2.0, ground + 21, (FigureFont){8, ANCHOR_MIDDLE}, legend);
    return figure;
}

Figure *access_figure_segments(WarpRequest request, gint64 segment, const char *legend)
{
    enum { GAP = 6, HEIGHT = 14, ROW = 30 };
    gint64 segments[WARP_SIZE], offsets[WARP_SIZE];
    int segment_count = sectors_list_pieces(request, 0, segment, segments);
    int offset_count = sectors_list_pieces(request, 0, 1, offsets);
    int across = segment == SECTOR_BYTES ? 8 : 4;
    double step = (double)FIGURE_WIDTH / across, byte = (step - GAP) / (double)segment;
    int rows = (segment_count + across - 1) / across;
    double height = (double)rows * ROW;

    Figure *picture = figure_new(FIGURE_WIDTH, height + 14);
    for (int i = 0, next = 0; i < segment_count; i++) {
        int row = i / across;
        double x = i % across * step + 1, y = row * ROW + 11;
        gint64 start = segments[i] * segment, end = start + segment;
        g_autofree char *label =
            g_strdup_printf("%" G_GINT64_FORMAT "–%" G_GINT64_FORMAT, start, end - 1);
        figure_label(picture, x, y - 6, (FigureFont){7}, label);
        for (; next < offset_count && offsets[next] < end; next++)
            figure_box(picture, x + (double)(offsets[next] - start) * byte, y,
                       (double)request.bytes * byte, HEIGHT, FILL_DARK, STROKE_NONE);
        figure_box(picture, x, y, step - GAP, HEIGHT, FILL_NONE, STROKE_THIN);
    }
    figure_label(picture, FIGURE_WIDTH / 2.0, height + 6, (FigureFont){8, ANCHOR_MIDDLE}, legend);
    return picture;
}
