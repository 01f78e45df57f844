#include "options/option.h"

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "guide/sketch/sketch.h"
#include "lang/plugin/registry.h"
#include "task/record.h"

/* Returns the end of the digits, or NULL if there are none or too many. Unlike strtoull by itself,
 * it takes no sign and no space. */
static const char *scan_whole(const char *text, uint64_t *whole)
{
    if (!isdigit((unsigned char)*text))
        return NULL;
    char *end = NULL;
    errno = 0;
    *whole = strtoull(text, &end, 10);
    return errno ? NULL : end;
}

static bool read_whole(const sunder_option *option, const char *text, uint64_t *whole,
                       sunder_error *error)
{
    const char *end = scan_whole(text, whole);
    if (end && !*end && (double)*whole >= option->minimum && *whole <= option->maximum)
        return true;
    return sunder_fail(error, "--%s takes a whole number from %g to %" PRIu64 ", not '%s'",
                       option->name, option->minimum, option->maximum, text);
}

static bool read_real(const sunder_option *option, const char *text, double *real,
                      sunder_error *error)
{
    char *end = NULL;
    errno = 0;
    *real = strtod(text, &end);
    const bool decimal = end != text && !*end && !text[strspn(text, "0123456789.eE+-")];
    if (decimal && !errno && *real >= option->minimum && *real <= (double)option->maximum)
        return true;
    return sunder_fail(error, "--%s takes a number from %g to %" PRIu64 ", not '%s'", option->name,
                       option->minimum, option->maximum, text);
}

/* The power of two that a suffix such as "M", "mb" or "MiB" stands for, or -1. */
static int shift_of_suffix(const char *suffix)
{
    static const char units[] = "KMGT";
    if (!*suffix)
        return 0;
    const char *unit = strchr(units, toupper((unsigned char)*suffix++));
    if (!unit || (*suffix && strcasecmp(suffix, "B") != 0 && strcasecmp(suffix, "iB") != 0))
        return -1;
    return 10 * (int)(unit - units + 1);
}

static bool read_bytes(const sunder_option *option, const char *text, size_t *bytes,
                       sunder_error *error)
{
    uint64_t whole = 0;
    const char *suffix = scan_whole(text, &whole);
    const int shift = suffix ? shift_of_suffix(suffix) : -1;
    if (shift < 0 || whole > option->maximum >> shift)
        return sunder_fail(error,
                           "--%s takes a size such as 512M or 4G, up to %" PRIu64 "T, not '%s'",
                           option->name, option->maximum >> 40, text);
    if (whole > 0 && (double)(whole << shift) < option->minimum)
        return sunder_fail(error,
                           "--%s must be at least %.0fM, to hold the program itself, not '%s'",
                           option->name, option->minimum / (1 << 20), text);
    *bytes = whole << shift;
    return true;
}

static bool read_choice(const sunder_option *option, const char *text, unsigned *choice,
                        sunder_error *error)
{
    for (unsigned i = 0; option->choices[i]; i++) {
        if (strcmp(text, option->choices[i]) == 0) {
            *choice = i;
            return true;
        }
    }
    sunder_buffer choices = {0};
    sunder_option_print_choices(&choices, option);
    sunder_fail(error, "--%s takes %s, not '%s'", option->name, choices.items, text);
    free(choices.items);
    return false;
}

static bool read_set(const sunder_option *option, const char *text, uint32_t *set,
                     sunder_error *error)
{
    char *copy = sunder_copy_string(text);
    bool read = true;
    *set = 0;
    for (char *rest = copy; read && rest;) {
        unsigned choice = 0;
        read = read_choice(option, strsep(&rest, ","), &choice, error);
        *set |= 1U << choice;
    }
    free(copy);
    return read;
}

static bool read_share(const sunder_option *option, const char *text, sunder_settings *settings,
                       sunder_error *error)
{
    uint64_t index = 0;
    uint64_t count = 0;
    const char *slash = scan_whole(text, &index);
    const char *end = slash && *slash == '/' ? scan_whole(slash + 1, &count) : NULL;
    if (!end || *end || index >= count || count > option->maximum)
        return sunder_fail(error, "--%s takes I/K with 0 <= I < K <= %" PRIu64 ", not '%s'",
                           option->name, option->maximum, text);
    settings->share = (uint32_t)index;
    settings->shares = (uint32_t)count;
    return true;
}

static bool add_sketch(const char *text, sunder_sketches *sketches, sunder_error *error)
{
    for (uint32_t i = 0; i < sketches->count; i++)
        if (strcmp(sketches->items[i], text) == 0)
            return true;
    if (sketches->count == SUNDER_MAX_SKETCHES)
        return sunder_fail(error, "--sketch may be given at most %d times", SUNDER_MAX_SKETCHES);
    sketches->items[sketches->count++] = text;
    return sunder_sketches_check(sketches, error);
}

bool sunder_option_is_per_task(const sunder_option *option)
{
    return (option->commands & SUNDER_SUBMIT) && option->kind != SUNDER_OPTION_PLUGIN &&
           option->offset - offsetof(sunder_options, settings) < sizeof(sunder_settings);
}

bool sunder_option_set(const sunder_option *option, sunder_options *options, const char *text,
                       sunder_error *error)
{
    void *field = (char *)options + option->offset;
    uint64_t whole = 0;
    double real = 0;
    switch (option->kind) {
    case SUNDER_OPTION_FLAG:
    case SUNDER_OPTION_NEGATION:
        *(bool *)field = option->kind == SUNDER_OPTION_FLAG;
        break;
    case SUNDER_OPTION_TEXT:
    case SUNDER_OPTION_SOURCE:
        *(const char **)field = text;
        return *text || sunder_fail(error, "--%s needs a value", option->name);
    case SUNDER_OPTION_CHOICE:
        return read_choice(option, text, field, error);
    case SUNDER_OPTION_SET:
        return read_set(option, text, field, error);
    case SUNDER_OPTION_COUNT:
        if (!read_whole(option, text, &whole, error))
            return false;
        *(uint32_t *)field = (uint32_t)whole;
        options->settings.variable_depth_given |= field == &options->settings.bounds.variable_depth;
        break;
    case SUNDER_OPTION_WORD:
        return read_whole(option, text, field, error);
    case SUNDER_OPTION_BYTES:
        return read_bytes(option, text, field, error);
    case SUNDER_OPTION_REAL:
        return read_real(option, text, field, error);
    case SUNDER_OPTION_BITS:
        if (!read_real(option, text, &real, error))
            return false;
        *(sunder_cost *)field = sunder_cost_of_bits(real);
        break;
    case SUNDER_OPTION_SHARE:
        return read_share(option, text, field, error);
    case SUNDER_OPTION_SKETCH:
        return add_sketch(text, field, error);
    case SUNDER_OPTION_PLUGIN:
        return *text || sunder_fail(error, "--%s needs a value", option->name);
    }
    return true;
}

static void record_text(cJSON *record, const char *name, const char *text)
{
    cJSON_AddItemToObject(record, name, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

static void record_set(cJSON *record, const sunder_option *option, uint32_t set)
{
    sunder_buffer text = {0};
    for (unsigned i = 0; option->choices[i]; i++)
        if (set >> i & 1)
            sunder_buffer_format(&text, "%s%s", text.count ? "," : "", option->choices[i]);
    record_text(record, option->name, text.items);
    free(text.items);
}

static void record_whole(cJSON *record, const sunder_option *option, uint64_t whole)
{
    if ((double)whole < option->minimum)
        cJSON_AddNullToObject(record, option->name);
    else
        sunder_record_add_integer(record, option->name, whole);
}

static void record_cost(cJSON *record, const char *name, sunder_cost cost)
{
    if (cost == SUNDER_COST_INFINITE)
        cJSON_AddNullToObject(record, name);
    else
        cJSON_AddNumberToObject(record, name, sunder_cost_bits(cost));
}

static void record_share(cJSON *record, const char *name, const sunder_settings *settings)
{
    char text[32];
    snprintf(text, sizeof text, "%" PRIu32 "/%" PRIu32, settings->share, settings->shares);
    record_text(record, name, settings->shares ? text : NULL);
}

static void record_sketches(cJSON *record, const char *name, const sunder_sketches *sketches)
{
    cJSON_AddItemToObject(record, name,
                          sketches->count
                              ? cJSON_CreateStringArray(sketches->items, (int)sketches->count)
                              : cJSON_CreateNull());
}

static void record_plugins(cJSON *record, const char *name)
{
    cJSON *digests = sunder_last_plugin() ? cJSON_CreateObject() : cJSON_CreateNull();
    SUNDER_EACH_PLUGIN (plugin) {
        char digits[sizeof "0123456789abcdef"];
        snprintf(digits, sizeof digits, "%016" PRIx64, plugin->digest);
        cJSON_AddStringToObject(digests, plugin->name, digits);
    }
    cJSON_AddItemToObject(record, name, digests);
}

void sunder_option_record(const sunder_option *option, const sunder_options *options, cJSON *record)
{
    const void *field = (const char *)options + option->offset;
    switch (option->kind) {
    case SUNDER_OPTION_FLAG:
    case SUNDER_OPTION_NEGATION:
        cJSON_AddBoolToObject(record, option->name,
                              *(const bool *)field == (option->kind == SUNDER_OPTION_FLAG));
        break;
    case SUNDER_OPTION_TEXT:
    case SUNDER_OPTION_SOURCE:
        record_text(record, option->name, *(const char *const *)field);
        break;
    case SUNDER_OPTION_CHOICE:
        record_text(record, option->name, option->choices[*(const unsigned *)field]);
        break;
    case SUNDER_OPTION_SET:
        record_set(record, option, *(const uint32_t *)field);
        break;
    case SUNDER_OPTION_COUNT:
        record_whole(record, option, *(const uint32_t *)field);
        break;
    case SUNDER_OPTION_WORD:
        record_whole(record, option, *(const uint64_t *)field);
        break;
    case SUNDER_OPTION_BYTES:
        record_whole(record, option, *(const size_t *)field);
        break;
    case SUNDER_OPTION_REAL:
        if (*(const double *)field < option->minimum)
            cJSON_AddNullToObject(record, option->name);
        else
            cJSON_AddNumberToObject(record, option->name, *(const double *)field);
        break;
    case SUNDER_OPTION_BITS:
        record_cost(record, option->name, *(const sunder_cost *)field);
        break;
    case SUNDER_OPTION_SHARE:
        record_share(record, option->name, field);
        break;
    case SUNDER_OPTION_SKETCH:
        record_sketches(record, option->name, field);
        break;
    case SUNDER_OPTION_PLUGIN:
        record_plugins(record, option->name);
        break;
    }
}

void sunder_option_print_choices(sunder_buffer *out, const sunder_option *option)
{
    for (size_t i = 0; option->choices[i]; i++)
        sunder_buffer_format(out, "%s%s", i ? "|" : "", option->choices[i]);
}
