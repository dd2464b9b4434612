/* Any text, made fit to stand in a message. */
#pragma once

/* On one line, and with nothing that a terminal would obey. */
char *quote_line(const char *text);

/* As one word of a command that can be pasted into a shell. */
char *quote_for_shell(const char *text);
