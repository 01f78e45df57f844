#include "table/pattern.h"

#include <utf8proc.h>

#define FNV_PRIME UINT64_C(0x100000001b3)

/* The same for all characters of a run; 0 for one that stands for itself. */
static int32_t class_of(int32_t character)
{
    switch (utf8proc_category(character)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LT:
        return 'A';
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_MN:
        return 'a';
    case UTF8PROC_CATEGORY_ND:
        return '0';
    default:
        return 0;
    }
}

uint64_t sunder_pattern_of(sunder_string text, uint64_t seed)
{
    uint64_t hash = (seed + 1) * FNV_PRIME;
    int32_t run = 0;
    for (size_t i = 0; i < text.length; i++) {
        const int32_t class = class_of(text.characters[i]);
        if (!class || class != run)
            hash = (hash ^ (uint64_t)(class ? class : text.characters[i])) * FNV_PRIME;
        run = class;
    }
    return hash;
}
