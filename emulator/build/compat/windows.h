/* The timers and the console's calls, which is what CUDA exercises take from Windows. */
#pragma once

#include <time.h>

typedef int BOOL;
typedef unsigned char BYTE;
typedef unsigned short WORD;
typedef unsigned UINT, DWORD;
typedef int LONG;
typedef long long LONGLONG;
typedef unsigned long long ULONGLONG;
typedef void *HANDLE;

typedef union {
    struct {
        DWORD LowPart;
        LONG HighPart;
    };
    LONGLONG QuadPart;
} LARGE_INTEGER;

#define TRUE 1
#define FALSE 0
#define WINAPI
#define CP_UTF8 65001

static inline BOOL QueryPerformanceFrequency(LARGE_INTEGER *frequency)
{
    frequency->QuadPart = 1000000000;
    return TRUE;
}

static inline BOOL QueryPerformanceCounter(LARGE_INTEGER *counter)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    counter->QuadPart = now.tv_sec * 1000000000LL + now.tv_nsec;
    return TRUE;
}

static inline ULONGLONG GetTickCount64(void)
{
    LARGE_INTEGER now;
    QueryPerformanceCounter(&now);
    return now.QuadPart / 1000000;
}

static inline DWORD GetTickCount(void)
{
    return (DWORD)GetTickCount64();
}

static inline void Sleep(DWORD milliseconds)
{
    struct timespec span = {milliseconds / 1000, milliseconds % 1000 * 1000000L};
    nanosleep(&span, NULL);
}

/* The source has been turned into UTF-8, and so is the output whatever is asked for. */
static inline BOOL SetConsoleOutputCP(UINT page)
{
    return page != 0;
}

#define SetConsoleCP SetConsoleOutputCP
#define timeGetTime GetTickCount
