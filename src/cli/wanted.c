#include "cli/wanted.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "guide/data/homogenizer.h"

/* Returns the end of the number, or NULL. */
static const char *scan_integer(const char *text, int64_t *integer)
{
    char *end = NULL;
    errno = 0;
    *integer = strtoll(text, &end, 10);
    return errno || end == text ? NULL : end;
}

/* `text` is NULL if the option is not given. */
static bool read_span(const char *option, const char *text, sunder_span *span, sunder_error *error)
{
    if (!text)
        return true;
    span->given = true;
    const char *end = scan_integer(text, &span->least);
    span->most = span->least;
    if (end && strncmp(end, "..", 2) == 0)
        end = scan_integer(end + 2, &span->most);
    return (end && !*end) ||
           sunder_fail(error, "--%s takes a number or a range such as 2..8, not '%s'", option,
                       text);
}

static bool read_salients(uint32_t chosen, sunder_generator_options *wanted, sunder_error *error)
{
    const uint32_t none = 1U << SUNDER_SALIENT_COUNT;
    wanted->salients_given = chosen != 0;
    wanted->salients = chosen & ~none;
    return chosen <= none || sunder_fail(error, "--homogenize takes variables or none, not both");
}

bool sunder_read_wanted_tasks(const sunder_invocation *invocation, sunder_generator_options *wanted,
                              sunder_arena *arena, sunder_error *error)
{
    const sunder_options *options = &invocation->options;
    *wanted = (sunder_generator_options){.shape = options->generating.shape};
    if (sunder_invocation_gives(invocation, "type")) {
        wanted->type = sunder_type_parse(arena, options->type, error);
        if (!wanted->type)
            return sunder_fail_in(error, "--type");
    }
    return read_span("size", options->generating.size, &wanted->size, error) &&
           read_span("examples", options->generating.examples, &wanted->examples, error) &&
           read_span("lengths", options->generating.lengths, &wanted->lengths, error) &&
           read_span("values", options->generating.values, &wanted->values, error) &&
           read_salients(options->generating.salients, wanted, error);
}
