#include "base/allowance.h"

#include <math.h>

#include "base/clock.h"

/* The text, a parser's copy of it, and a string's characters at four bytes each, twice over. */
#define BYTES_PER_CHARACTER 12
/* Reading takes time in proportion to the memory that it fills. */
#define SECONDS_PER_BYTE 2e-9
/* By which work that cannot stop may overrun the time. */
#define GRACE_SECONDS 0.02

static _Thread_local sunder_allowance current;

sunder_allowance sunder_allowance_begin(double seconds, size_t bytes)
{
    const sunder_allowance outer = current;
    current = (sunder_allowance){.seconds = seconds, .bytes = bytes, .since = sunder_now()};
    return outer;
}

void sunder_allowance_end(const sunder_allowance *outer)
{
    current = *outer;
}

void sunder_allowance_extend(double seconds)
{
    if (current.seconds != 0)
        current.seconds = fmax(current.seconds, seconds);
}

size_t sunder_allowed_memory(void)
{
    return current.bytes ? current.bytes : SIZE_MAX;
}

bool sunder_has_time(double seconds)
{
    return current.seconds == 0 ||
           sunder_now() - current.since + fmax(seconds - GRACE_SECONDS, 0) < current.seconds;
}

bool sunder_claim_time(double seconds)
{
    current.overdue = current.overdue || !sunder_has_time(seconds);
    return !current.overdue;
}

bool sunder_is_overdue(void)
{
    return current.overdue;
}

bool sunder_can_afford(const char *text, size_t length, const sunder_tariff tariff,
                       sunder_error *error)
{
    size_t bytes = BYTES_PER_CHARACTER * length;
    for (size_t i = 0; text && i < length; i++)
        bytes += tariff[(uint8_t)text[i]];
    if (bytes > sunder_allowed_memory())
        return sunder_fail(error,
                           "reading this takes %zu MiB or more, and --memory leaves %zu for that; "
                           "raise it, or raise ulimit -v if that is set",
                           (bytes >> 20) + 1, current.bytes >> 20);
    if (current.seconds == 0 || SECONDS_PER_BYTE * (double)bytes <= current.seconds + GRACE_SECONDS)
        return true;
    current.overdue = true;
    return sunder_fail(error, "reading this would take longer than --timeout; raise that");
}
