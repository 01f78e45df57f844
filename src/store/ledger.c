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

static void count(sunder_ledger *ledger, const char *identity, const char *name)
{
    const sunder_buffer entry = entry_of(identity, name);
    const uint32_t number = sunder_table_intern(&ledger->entries, entry.items, entry.count);
    if (number == ledger->unclaimed.count)
        SUNDER_PUSH(&ledger->unclaimed, 0);
    ledger->unclaimed.items[number]++;
    free(entry.items);
}

void sunder_ledger_add(sunder_ledger *ledger, const char *identity, const char *name)
{
    count(ledger, identity, name);
    count(ledger, identity, NULL);
}

static bool take(sunder_ledger *ledger, const char *identity, const char *name)
{
    const sunder_buffer entry = entry_of(identity, name);
    uint32_t number = 0;
    const bool left = sunder_table_find(&ledger->entries, entry.items, entry.count, &number) &&
                      ledger->unclaimed.items[number] > 0;
    if (left)
        ledger->unclaimed.items[number]--;
    free(entry.items);
    return left;
}

bool sunder_ledger_claim(sunder_ledger *ledger, const char *identity, const char *name)
{
    return (!name || take(ledger, identity, name)) && take(ledger, identity, NULL);
}

bool sunder_ledger_knows(const sunder_ledger *ledger, const char *identity)
{
    uint32_t number = 0;
    return sunder_table_find(&ledger->entries, identity, strlen(identity), &number);
}
