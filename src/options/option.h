/* One option: how its value is read from text and written to a record. */
#pragma once

#include <cJSON.h>

#include "guide/data/options.h"
#include "table/roles.h"
#include "task/settings.h"

/* The commands, as bits, so that an option can name those that take it. */
enum {
    SUNDER_SOLVE = 1 << 0,
    SUNDER_RUN = 1 << 1,
    SUNDER_GRAMMAR = 1 << 2,
    SUNDER_ENUMERATE = 1 << 3,
    SUNDER_SPLIT = 1 << 4,
    SUNDER_SERVE = 1 << 5,
    SUNDER_SUBMIT = 1 << 6,
    SUNDER_MERGE = 1 << 7,
    SUNDER_REDUNDANCIES = 1 << 8,
    SUNDER_TRAIN = 1 << 9,
    SUNDER_GENERATE = 1 << 10,
    SUNDER_PROPOSE = 1 << 11,
};

/* The values of all options. Those in `settings` may differ from task to task. */
typedef struct sunder_options {
    sunder_settings settings;
    const char *type;
    const char *proposals;
    bool proposals_beside;
    uint32_t shares;
    bool one_at_a_time;
    double stall_seconds;
    bool curve;
    uint64_t count;
    struct {
        sunder_program_shape shape;
        /* As written; NULL if not given. */
        const char *size;
        const char *examples;
        const char *lengths;
        const char *values;
        uint32_t salients; /* a bit for each, and above those one for "none" */
    } generating;
    const char *socket;
    uint32_t queue;
    const char *cancel;
    bool cancel_all;
    bool status;
    bool shutdown;
    sunder_table_options table;
    const char *filled;
    struct {
        uint32_t networks;
        const char *base;
        uint64_t tasks;
        uint32_t epochs;
        uint64_t steps;
        uint32_t batch;
        double rate;
    } training;
    struct {
        const char *endpoint;
        const char *model;
        const char *key_variable;
        double temperature;
        uint32_t max_tokens;
        double timeout;
        uint32_t retries;
        bool print_prompt;
    } asking;
    const char *output;
    double checkpoint_every;
    bool resume;
    bool require_solved;
    bool json;
    bool quiet;
    bool help;
    bool version;
} sunder_options;

typedef enum sunder_option_kind {
    SUNDER_OPTION_FLAG,     /* bool */
    SUNDER_OPTION_NEGATION, /* bool, which the option clears */
    SUNDER_OPTION_TEXT,     /* const char * */
    SUNDER_OPTION_SOURCE,   /* const char *: a built-in name or a file. No other field names one. */
    SUNDER_OPTION_CHOICE,   /* an enumeration */
    SUNDER_OPTION_SET,      /* uint32_t, with a bit for each choice; written with commas */
    SUNDER_OPTION_COUNT,    /* uint32_t */
    SUNDER_OPTION_WORD,     /* uint64_t */
    SUNDER_OPTION_BYTES,    /* size_t, with an optional K, M, G or T */
    SUNDER_OPTION_REAL,     /* double */
    SUNDER_OPTION_BITS,     /* sunder_cost */
    SUNDER_OPTION_SHARE,    /* settings.share and settings.shares, as I/K */
    SUNDER_OPTION_SKETCH,   /* sunder_sketches: it repeats */
    SUNDER_OPTION_PLUGIN,   /* no field: it repeats, and what counts is what has been loaded */
} sunder_option_kind;

typedef struct sunder_option {
    const char *name;
    const char *placeholder; /* for the value, in help; NULL if it takes none */
    sunder_option_kind kind;
    unsigned commands;
    size_t offset;       /* in sunder_options */
    const char *initial; /* as a user would write it; NULL if there is no plain default */
    /* Numbers, in the unit that a user writes. One left at 0, below its minimum, is not set. */
    double minimum;
    uint64_t maximum;
    const char *const *choices; /* by value, ended by NULL */
    bool cosmetic;              /* changes how results are reported, never what they are */
    const char *help;
} sunder_option;

/* Whether the option belongs to one task, rather than to a run or to its output. */
bool sunder_option_is_per_task(const sunder_option *option);

/* Borrows `text`, which is NULL for an option that takes no value. Messages name the option. */
bool sunder_option_set(const sunder_option *option, sunder_options *options, const char *text,
                       sunder_error *error);

/* Adds its value to `record` under its name; null if it is not set. */
void sunder_option_record(const sunder_option *option, const sunder_options *options,
                          cJSON *record);

/* Appends the choices as "a|b|c". */
void sunder_option_print_choices(sunder_buffer *out, const sunder_option *option);
