/* A SyGuS file while it is being read: the names that it has declared, and their sorts. */
#pragma once

#include "base/table.h"
#include "lang/expression.h"
#include "task/json.h"

typedef struct sunder_typed_term {
    const sunder_term *term;
    const sunder_type *type;
    uint32_t size; /* with every macro and let expanded */
} sunder_typed_term;

typedef struct sunder_sygus_signature {
    const sunder_expression *parameters; /* each is (name sort) */
    const sunder_type *type;
    uint32_t arity;
} sunder_sygus_signature;

typedef enum sunder_symbol_kind {
    SUNDER_SYMBOL_MACRO, /* a literal if it takes no arguments, and else a defined primitive */
    SUNDER_SYMBOL_VARIABLE,
    SUNDER_SYMBOL_GOAL, /* the function to synthesize */
    SUNDER_SYMBOL_SORT,
    SUNDER_SYMBOL_NONTERMINAL,
} sunder_symbol_kind;

typedef struct sunder_symbol {
    sunder_symbol_kind kind;
    sunder_typed_term meaning;
    uint32_t number; /* of a non-terminal */
} sunder_symbol;

/* All zeros is an empty one. */
typedef struct sunder_symbols {
    sunder_table names; /* numbers `entries` */
    SUNDER_VECTOR(sunder_symbol) entries;
} sunder_symbols;

typedef struct sunder_script {
    const char *text;
    const char *logic;       /* NULL unless set */
    sunder_expression hints; /* terms whose literals join the usual constants */
    sunder_symbols functions;
    sunder_symbols sorts;
    const sunder_expression *goal;    /* the synth-fun command */
    sunder_sygus_signature signature; /* of the goal */
    SUNDER_VECTOR(sunder_example) examples;
    int64_t steps; /* spent on the values of terms */
    sunder_task *task;
    sunder_arena arena; /* for all that ends with the reading */
    sunder_error *error;
} sunder_script;

#define SUNDER_REFUSE(script, expression, ...) \
    (sunder_fail_at((script)->error, (script)->text, (expression)->place, __VA_ARGS__), false)

void sunder_script_release(sunder_script *script);

/* For messages: an atom, or the one that a list starts with. */
const char *sunder_leading_atom(const sunder_expression *expression);
bool sunder_has_control(const char *text);
/* |x| and x are the same name. */
bool sunder_same_name(const sunder_expression *a, const sunder_expression *b);

/* NULL if `name` is a list or has not been declared. Valid until the next declaration. */
const sunder_symbol *sunder_symbols_find(const sunder_symbols *symbols,
                                         const sunder_expression *name);
void sunder_symbols_release(sunder_symbols *symbols);
bool sunder_script_declare(sunder_script *script, sunder_symbols *symbols,
                           const sunder_expression *name, sunder_symbol symbol);
bool sunder_script_check_name(sunder_script *script, const sunder_expression *name);

bool sunder_script_number(sunder_script *script, const sunder_expression *numeral, uint32_t most,
                          uint32_t *number);
bool sunder_script_sort(sunder_script *script, const sunder_expression *sort,
                        const sunder_type **type);
/* As version 2 writes it. */
const char *sunder_sort_text(sunder_arena *arena, const sunder_type *type);
/* Refuses `place` unless the two are the same. */
bool sunder_script_expect(sunder_script *script, const sunder_expression *place,
                          const sunder_type *wanted, const sunder_type *found);

/* Of a command that goes (command name ((parameter sort) ...) sort ...). */
bool sunder_script_signature(sunder_script *script, const sunder_expression *command,
                             uint32_t most_parameters, sunder_sygus_signature *signature);
/* The input that stands for a parameter, under its own name. */
sunder_typed_term sunder_signature_input(sunder_arena *arena,
                                         const sunder_sygus_signature *signature, uint32_t index);
