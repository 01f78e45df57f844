/* The host program may write a half as 0,5. Options, DSLs and records never do. */
#pragma once

#include <locale.h>

/* Puts this thread in the C locale, and returns the one that it was in. */
static inline locale_t sunder_locale_enter(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

static inline void sunder_locale_leave(const locale_t *hosts)
{
    freelocale(uselocale(*hosts));
}

/* Until the end of the block. */
#define SUNDER_USE_C_LOCALE                                                             \
    __attribute__((cleanup(sunder_locale_leave), unused)) const locale_t hosts_locale = \
        sunder_locale_enter()
