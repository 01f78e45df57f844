/* The latest checkpoint of each unfinished task. In their file, each is a short `interrupted`
 * record with the key `checkpoint`. All zeros is an empty set. */
#pragma once

#include "store/ledger.h"
#include "task/record.h"

typedef struct sunder_checkpoint_entry {
    char *identity;
    char *name;
    char *state; /* as in sunder_result.checkpoint */
} sunder_checkpoint_entry;

typedef struct sunder_checkpoints {
    SUNDER_VECTOR(sunder_checkpoint_entry) entries; /* about one a rank, so a scan will do */
    bool changed;                                   /* since they were saved */
} sunder_checkpoints;

void sunder_checkpoints_release(sunder_checkpoints *set);

/* NULL if there is none. Valid until the set changes. */
const char *sunder_checkpoints_find(const sunder_checkpoints *set, const char *identity);
void sunder_checkpoints_put(sunder_checkpoints *set, const char *identity, const char *name,
                            const char *state);
void sunder_checkpoints_drop(sunder_checkpoints *set, const char *identity);
void sunder_checkpoints_drop_recorded(sunder_checkpoints *set, const sunder_ledger *ledger);

/* Takes in a record of their file. */
bool sunder_checkpoints_read(sunder_checkpoints *set, const cJSON *record, sunder_error *error);

/* Replaces the file at one stroke, or removes it if the set is empty. */
bool sunder_checkpoints_save(sunder_checkpoints *set, const char *path, cJSON *options,
                             sunder_error *error);
