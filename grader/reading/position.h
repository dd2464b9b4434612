/* Where in the paper a work has got to, as its headings and numbers are met one by one. */
#pragma once

#include "grader/reading/guide.h"
#include "grader/reading/marker.h"

typedef enum {
    REGION_BODY,
    REGION_SUMMARY, /* «Ответы», «Заключение» */
    REGION_ASIDE,   /* «Введение», «Литература» */
} WorkRegion;

typedef struct {
    const Guide *guide;
    bool *has_section; /* by task */
    bool flat;         /* the work numbers its questions through, and not its tasks */
    int task, ask;
    WorkRegion region;

    Marker heading, step;  /* the last of each */
    int last_task;         /* before a summary */
    bool has_dotted_steps; /* somewhere a step has been numbered "1." */
} Position;

Position position_start(const Guide *guide, bool *has_section, bool flat);

/* Whether the last heading's number shows that the work should be read again as `flat`. */
bool position_seems_flat(const Position *position);

typedef enum {
    MOVE_NONE, /* the marker is part of the text */
    MOVE_STEP, /* it numbers a step of the working */
    MOVE_LONE, /* a lone "1)": an item that was left empty, or else an answer */
    MOVE_TASK,
    MOVE_PART,
} Move;

/* `awaited` says that an answer has been announced, and not yet given. */
Move position_follow(Position *position, const Marker *marker, bool awaited);

/* Follows a title with no number, such as «Выводы» or «Конфликты банков.». Returns what stands
 * after it, or NULL when the text starts with none. */
const char *position_follow_title(Position *position, const char *text);

/* Past the title of the current task, if the text starts with it. */
const char *position_skip_title(const Position *position, const char *text);

void position_go_to(Position *position, int ask);
