#include "store/ledger.h"

#include <stdlib.h>
#include <string.h>

void sunder_ledger_release(sunder_ledger *ledger)
{
    sunder_table_release(&ledger->entries);
    free(ledger->unclaimed.items);
}

static sunder_buffer entry_of(const char *identity, const char *name)
{
    sunder_buffer entry = {0};
    sunder_buffer_text(&entry, identity);
    if (name)
        sunder_buffer_format(&entry, "%c%s", '\0', name);
    return entry;
}

static void count(sunder_ledger *ledger, const char *identity, const char *name, bool solved)
{
    const sunder_buffer entry = entry_of(identity, name);
    const uint32_t number = sunder_table_intern(&ledger->entries, entry.items, entry.count);
    if (number == ledger->unclaimed.count)
        SUNDER_PUSH(&ledger->unclaimed, (sunder_unclaimed){0});
    ledger->unclaimed.items[number].records++;
    ledger->unclaimed.items[number].unsolved += !solved;
    free(entry.items);
}

void sunder_ledger_add(sunder_ledger *ledger, const char *identity, const char *name, bool solved)
{
    count(ledger, identity, name, solved);
    count(ledger, identity, NULL, solved);
}

/* Returns what is left of the entry, or NULL if it had no record to take. */
static sunder_unclaimed *take(sunder_ledger *ledger, const char *identity, const char *name)
{
    const sunder_buffer entry = entry_of(identity, name);
    uint32_t number = 0;
    const bool known = sunder_table_find(&ledger->entries, entry.items, entry.count, &number);
    free(entry.items);
    if (!known || ledger->unclaimed.items[number].records == 0)
        return NULL;
    ledger->unclaimed.items[number].records--;
    return &ledger->unclaimed.items[number];
}

bool sunder_ledger_claim(sunder_ledger *ledger, const char *identity, const char *name)
{
    sunder_unclaimed *left =
        !name || take(ledger, identity, name) ? take(ledger, identity, NULL) : NULL;
    if (left && left->unsolved > 0) {
        left->unsolved--;
        ledger->claimed_unsolved++;
    }
    return left != NULL;
}

bool sunder_ledger_knows(const sunder_ledger *ledger, const char *identity)
{
    uint32_t number = 0;
    return sunder_table_find(&ledger->entries, identity, strlen(identity), &number);
}
