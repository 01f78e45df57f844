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

static bool read_salients(const char *text, sunder_generator_options *wanted, sunder_error *error)
{
    wanted->salients_given = text != NULL;
    if (!text || strcmp(text, "none") == 0)
        return true;
    for (const char *name = text;; name++) {
        const size_t length = strcspn(name, ",");
        sunder_salient salient = 0;
        while (salient < SUNDER_SALIENT_COUNT &&
               (strlen(sunder_salient_names[salient]) != length ||
                memcmp(sunder_salient_names[salient], name, length) != 0))
            salient++;
        if (salient == SUNDER_SALIENT_COUNT)
            return sunder_fail(error,
                               "--homogenize takes none, or some of size, depth, list-length, "
                               "value-range and string-length, not '%.*s'",
                               (int)length, name);
        wanted->salients |= 1U << salient;
        name += length;
        if (!*name)
            return true;
    }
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
