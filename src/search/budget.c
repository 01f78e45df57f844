#include "search/budget.h"

#include <stdint.h>

void *sunder_budget_grow(sunder_budget *budget, void *items, size_t *capacity, size_t needed,
                         size_t size)
{
    /* Searches number their items in 32 bits. */
    size_t affordable = SUNDER_MIN(budget->left / size, UINT32_MAX);
    size_t wanted = SUNDER_MIN(needed + needed / 2, affordable);
    void *grown =
        wanted >= needed && wanted > 0 ? sunder_try_reallocate(items, wanted, size) : NULL;
    if (!grown) {
        budget->refused = true;
        return items;
    }
    budget->left -= (wanted - *capacity) * size;
    *capacity = wanted;
    return grown;
}
