/* Programs use it to hold the console open at their end, so nothing here waits for a key. */
#pragma once

static inline int _getch(void)
{
    return '\r';
}

static inline int getch(void)
{
    return '\r';
}

static inline int _kbhit(void)
{
    return 1;
}

#define _getche _getch
#define kbhit _kbhit
