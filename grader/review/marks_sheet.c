#include "grader/review/marks_sheet.h"

void sheet_report_fault(SheetReport *report, const Sheet *sheet, const Row *row, int column,
                        Message *cause)
{
    char address[LXW_MAX_CELL_NAME_LENGTH];
    lxw_rowcol_to_cell(address, row->number - 1, column);
    g_ptr_array_add(report->faults,
                    MESSAGE("marks.at-cell", ARG("sheet", sheet->name),
                            ARG("cell", (const char *)address), ARG("cause", cause)));
    message_free(cause);
}
