/* Adds, moves and removes the [task N] sections of exam.ini, keeping them numbered from 1. */
#pragma once

#include "formats/text/ini_edit.h"

/* The name of a task's section. */
char *task_order_section(int number);

int task_order_count(const Ini *ini);

/* Adds a task with the usual options after the last, and returns its number; 0 on failure. */
int task_order_add(IniText *file, const char *kind, GError **error);

/* Those between the two places move by one to make room. */
bool task_order_move(IniText *file, int from, int to, GError **error);

bool task_order_remove(IniText *file, int number, GError **error);
