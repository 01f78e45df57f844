/* Which tasks a results file has records of. Each record answers for one task, so that a task given
 * twice gets two. All zeros is an empty ledger. */
#pragma once

#include "base/buffer.h"
#include "base/table.h"

typedef struct sunder_unclaimed {
    uint32_t records;
    uint32_t unsolved; /* among them */
} sunder_unclaimed;

typedef struct sunder_ledger {
    sunder_table entries; /* identities, each alone and with each of its names */
    SUNDER_VECTOR(sunder_unclaimed) unclaimed; /* by entry */
    size_t claimed_unsolved; /* records that answer for a task of this run, and leave it unsolved */
} sunder_ledger;

void sunder_ledger_release(sunder_ledger *ledger);
void sunder_ledger_add(sunder_ledger *ledger, const char *identity, const char *name, bool solved);

/* Takes a record of this identity, if one is left. A NULL name stands for any, and is for when
 * all claims by name have been made. */
bool sunder_ledger_claim(sunder_ledger *ledger, const char *identity, const char *name);

/* Whether it ever had a record of this identity. */
bool sunder_ledger_knows(const sunder_ledger *ledger, const char *identity);
