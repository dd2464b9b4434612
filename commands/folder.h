/* An exam's folder as a whole: making it, where it stands, its log, a backup and a recovery. */
#pragma once

#include "commands/outcome.h"
#include "generator/preset.h"

typedef struct {
    const char *dir;
    Preset preset;
    Language language;
    bool personal;
    const char *secret; /* NULL for a new random one */
} InitRequest;

bool command_init(const InitRequest *request, Outcome *outcome, GError **error);

/* Where the exam stands and what to do next, a line to a Message. It changes nothing. */
bool command_status(const char *dir, const Wording *wording, Outcome *outcome, GError **error);

/* The log's Messages, from the first. */
GPtrArray *command_log(const char *dir, GError **error);

typedef struct {
    const char *dir, *target;
} BackupRequest;

bool command_backup(const BackupRequest *request, Outcome *outcome, GError **error);

typedef struct {
    const char *dir;
    bool accept_loss;
} RecoverRequest;

bool command_recover(const RecoverRequest *request, Outcome *outcome, GError **error);
