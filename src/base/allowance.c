#include "base/allowance.h"

#include "base/clock.h"

/* The text, a parser's copy of it, and a string's characters at four bytes each, twice over. */
#define BYTES_PER_CHARACTER 12
/* Reading takes time in proportion to the memory that it fills. */
#define SECONDS_PER_BYTE 2e-9
/* What is this brief is allowed, however short the time. */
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

bool sunder_is_overdue(void)
{
    if (current.seconds != 0 && !current.overdue)
        current.overdue = sunder_now() - current.since > current.seconds;
    return current.overdue;
}

bool sunder_was_overdue(void)
{
    return current.overdue;
}

bool sunder_can_afford(const char *text, size_t length, const sunder_tariff tariff,
                       sunder_error *error)
{
    size_t bytes = BYTES_PER_CHARACTER * length;
    for (size_t i = 0; text && i < length; i++)
        bytes += tariff[(uint8_t)text[i]];
    if (current.bytes != 0 && bytes > current.bytes)
        return sunder_fail(error,
                           "reading this takes %zu MiB or more, and --memory leaves %zu for that; "
                           "raise it, or raise ulimit -v if that is set",
                           (bytes >> 20) + 1, current.bytes >> 20);
    return current.seconds == 0 ||
           SECONDS_PER_BYTE * (double)bytes <= current.seconds + GRACE_SECONDS ||
           sunder_fail(error, "reading this would take longer than --timeout; raise that");
}
