#include "task/sygus/script.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void sunder_script_release(sunder_script *script)
{
    sunder_symbols_release(&script->functions);
    sunder_symbols_release(&script->sorts);
    free(script->examples.items);
    sunder_arena_release(&script->arena);
}

const char *sunder_leading_atom(const sunder_expression *expression)
{
    while (expression->count > 0)
        expression = expression->items;
    return expression->atom ? expression->atom : "()";
}

bool sunder_has_control(const char *text)
{
    while (*text && !iscntrl((unsigned char)*text))
        text++;
    return *text != '\0';
}

static const char *without_bars(const char *atom, size_t *length)
{
    const size_t bar = *atom == '|';
    *length = strlen(atom) - 2 * bar;
    return atom + bar;
}

bool sunder_same_name(const sunder_expression *a, const sunder_expression *b)
{
    if (!a->atom || !b->atom)
        return false;
    size_t a_length = 0;
    size_t b_length = 0;
    const char *a_name = without_bars(a->atom, &a_length);
    const char *b_name = without_bars(b->atom, &b_length);
    return a_length == b_length && memcmp(a_name, b_name, a_length) == 0;
}

const sunder_symbol *sunder_symbols_find(const sunder_symbols *symbols,
                                         const sunder_expression *name)
{
    if (!name->atom)
        return NULL;
    size_t length = 0;
    const char *key = without_bars(name->atom, &length);
    uint32_t number = 0;
    return sunder_table_find(&symbols->names, key, length, &number)
               ? &symbols->entries.items[number]
               : NULL;
}

void sunder_symbols_release(sunder_symbols *symbols)
{
    sunder_table_release(&symbols->names);
    free(symbols->entries.items);
}

bool sunder_script_check_name(sunder_script *script, const sunder_expression *name)
{
    const char *atom = name->atom;
    if (!atom || strchr("\"#:", *atom) || isdigit((unsigned char)atom[*atom == '-']) ||
        strcmp(atom, "true") == 0 || strcmp(atom, "false") == 0)
        return SUNDER_REFUSE(script, name, "expected a name here");
    return !sunder_has_control(atom) ||
           SUNDER_REFUSE(script, name, "this name holds a control character");
}

bool sunder_script_declare(sunder_script *script, sunder_symbols *symbols,
                           const sunder_expression *name, sunder_symbol symbol)
{
    if (!sunder_script_check_name(script, name))
        return false;
    size_t length = 0;
    const char *key = without_bars(name->atom, &length);
    if (sunder_table_intern(&symbols->names, key, length) < symbols->entries.count)
        return SUNDER_REFUSE(script, name, "%s is declared twice", name->atom);
    SUNDER_PUSH(&symbols->entries, symbol);
    return true;
}

bool sunder_script_number(sunder_script *script, const sunder_expression *numeral, uint32_t most,
                          uint32_t *number)
{
    const char *digits = numeral->atom;
    if (!digits || digits[strspn(digits, "0123456789")] || strtoull(digits, NULL, 10) > most)
        return SUNDER_REFUSE(script, numeral, "expected a whole number up to %u, not %s", most,
                             sunder_leading_atom(numeral));
    *number = (uint32_t)strtoull(digits, NULL, 10);
    return true;
}

static bool read_width(sunder_script *script, const sunder_expression *numeral,
                       const sunder_type **type)
{
    uint32_t width = 0;
    if (!sunder_script_number(script, numeral, 64, &width) || width == 0)
        return SUNDER_REFUSE(script, numeral, "a BitVec has from 1 to 64 bits here, not %s",
                             sunder_leading_atom(numeral));
    *type = sunder_bitvector_type(&script->arena, width);
    return true;
}

bool sunder_script_sort(sunder_script *script, const sunder_expression *sort,
                        const sunder_type **type)
{
    const sunder_type *const plain[] = {&sunder_int_type, &sunder_bool_type, &sunder_string_type};
    for (size_t i = 0; sort->atom && i < SUNDER_LENGTH(plain); i++) {
        *type = plain[i];
        if (strcmp(sort->atom, sunder_sort_text(&script->arena, *type)) == 0)
            return true;
    }
    const sunder_symbol *alias = sunder_symbols_find(&script->sorts, sort);
    if (alias) {
        *type = alias->meaning.type;
        return true;
    }
    const size_t indexed = sort->count > 1 && sunder_expression_starts_with(sort, "_");
    const char *name = sunder_leading_atom(indexed ? &sort->items[1] : sort);
    if (sort->count == indexed + 2 && strcmp(name, "BitVec") == 0)
        return read_width(script, &sort->items[indexed + 1], type);
    return SUNDER_REFUSE(script, sort,
                         "the sort %s is not supported: only Int, Bool, String and (_ BitVec N)",
                         name);
}

const char *sunder_sort_text(sunder_arena *arena, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_STRING)
        return "String";
    if (type->kind != SUNDER_TYPE_BITVECTOR)
        return type->kind == SUNDER_TYPE_INT ? "Int" : "Bool";
    char text[32];
    const int length = snprintf(text, sizeof text, "(_ BitVec %u)", type->width);
    return sunder_arena_string(arena, text, (size_t)length);
}

bool sunder_script_expect(sunder_script *script, const sunder_expression *place,
                          const sunder_type *wanted, const sunder_type *found)
{
    return sunder_type_equal(wanted, found) ||
           SUNDER_REFUSE(script, place, "expected the sort %s here, not %s",
                         sunder_sort_text(&script->arena, wanted),
                         sunder_sort_text(&script->arena, found));
}

static bool read_parameter(sunder_script *script, const sunder_expression *parameters,
                           uint32_t index, const sunder_type **type)
{
    const sunder_expression *pair = &parameters[index];
    if (pair->count != 2)
        return SUNDER_REFUSE(script, pair, "expected a parameter and its sort, such as (x Int)");
    for (uint32_t i = 0; i < index; i++)
        if (sunder_same_name(parameters[i].items, pair->items))
            return SUNDER_REFUSE(script, pair, "%s is declared twice", pair->items->atom);
    return sunder_script_check_name(script, pair->items) &&
           sunder_script_sort(script, &pair->items[1], type);
}

bool sunder_script_signature(sunder_script *script, const sunder_expression *command,
                             uint32_t most_parameters, sunder_sygus_signature *signature)
{
    const sunder_expression *list = &command->items[2];
    if (list->atom)
        return SUNDER_REFUSE(script, list, "expected parameters, such as ((x Int))");
    if (list->count > most_parameters)
        return SUNDER_REFUSE(script, list, "%zu parameters are more than the limit of %u",
                             list->count, most_parameters);
    *signature =
        (sunder_sygus_signature){.parameters = list->items, .arity = (uint32_t)list->count};
    const sunder_type **types = SUNDER_ARENA_NEW(&script->arena, const sunder_type *, list->count);
    for (uint32_t i = 0; i < signature->arity; i++)
        if (!read_parameter(script, list->items, i, &types[i]))
            return false;
    if (!sunder_script_sort(script, &command->items[3], &signature->type))
        return false;
    for (uint32_t i = signature->arity; i-- > 0;)
        signature->type = sunder_function_type(&script->arena, types[i], signature->type);
    return true;
}

sunder_typed_term sunder_signature_input(sunder_arena *arena,
                                         const sunder_sygus_signature *signature, uint32_t index)
{
    const sunder_term input = {.kind = SUNDER_TERM_INPUT,
                               .index = index,
                               .spelling = signature->parameters[index].items->atom};
    return (sunder_typed_term){sunder_arena_copy(arena, &input, sizeof input),
                               sunder_type_parameter(signature->type, index), 1};
}
