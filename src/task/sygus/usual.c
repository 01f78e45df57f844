#include "task/sygus/usual.h"

#include <assert.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "task/mining/constants.h"
#include "task/sygus/terms.h"

enum {
    MOST_MINED = 8,
    MOST_STEPS = 4,
    /* A bit-vector of at most this width has all its values as constants. */
    NARROW = 4,
    MOST_CONSTANTS = 1 << NARROW,
    /* Each input, the output, Bool and Int. */
    MOST_SORTS = SUNDER_MAX_INPUTS + 3,
};

/* As SMT-LIB writes it, which has no negative numerals and no text but ASCII. */
static sunder_typed_term constant(sunder_arena *arena, const sunder_type *type, sunder_value value)
{
    sunder_buffer text = {0};
    if (type->kind == SUNDER_TYPE_STRING)
        sunder_string_print(&text, *value.string, true);
    else if (type->kind == SUNDER_TYPE_INT && value.integer < 0)
        sunder_buffer_format(&text, "(- %" PRIu64 ")", -value.bits);
    const char *spelling = text.items ? sunder_buffer_finish(&text, arena) : NULL;
    return sunder_literal_term(arena, type, value, spelling);
}

static size_t common_values(const sunder_type *type, sunder_value *values)
{
    static const sunder_string empty = {0, L""};
    static const sunder_string space = {1, L" "};
    if (type->kind == SUNDER_TYPE_STRING) {
        values[0].string = &empty;
        values[1].string = &space;
        return 2;
    }
    for (int64_t i = 0; i < MOST_CONSTANTS; i++)
        values[i].integer = i;
    if (type->kind == SUNDER_TYPE_BOOL)
        return 2;
    if (type->kind == SUNDER_TYPE_INT) {
        values[3].integer = -1;
        return 4;
    }
    if (type->width <= NARROW)
        return (size_t)1 << type->width;
    values[3].bits = sunder_width_mask(type->width);
    values[4].bits = type->width - 1;
    values[5].bits = UINT64_C(1) << (type->width - 1);
    return 6;
}

/* What, added to an input of the first example or flipped in it, gives the output. */
static size_t bitvector_steps(const sunder_examples *examples, const sunder_type *type,
                              sunder_value *values)
{
    if (type->kind != SUNDER_TYPE_BITVECTOR ||
        !sunder_type_equal(type, sunder_type_result(examples->type)))
        return 0;
    const uint64_t output = examples->items[0].output.bits;
    size_t count = 0;
    for (uint32_t i = 0; i < sunder_type_arity(examples->type) && count < MOST_STEPS; i++) {
        if (!sunder_type_equal(type, sunder_type_parameter(examples->type, i)))
            continue;
        const uint64_t input = examples->items[0].inputs[i].bits;
        values[count++].bits = (output - input) & sunder_width_mask(type->width);
        values[count++].bits = output ^ input;
    }
    return count;
}

typedef SUNDER_VECTOR(sunder_typed_term) literals;

/* A literal that cannot be read is left out. The hints are no part of the script's text, so its
 * error is located in the literal itself. */
static void add_hinted(sunder_script *script, const sunder_expression *hint,
                       const sunder_type *type, literals *found)
{
    if (!sunder_is_literal(hint)) {
        for (size_t i = 0; i < hint->count; i++)
            add_hinted(script, &hint->items[i], type, found);
        return;
    }
    const char *text = script->text;
    script->text = hint->place;
    sunder_typed_term literal;
    if (sunder_script_term(script, hint, NULL, &literal) && sunder_type_equal(literal.type, type))
        SUNDER_PUSH(found, literal);
    script->text = text;
}

sunder_leaves sunder_usual_constants(sunder_script *script, const sunder_type *type)
{
    sunder_arena *arena = &script->arena;
    const bool complete = type->kind == SUNDER_TYPE_BOOL ||
                          (type->kind == SUNDER_TYPE_BITVECTOR && type->width <= NARROW);
    sunder_value values[MOST_CONSTANTS + MOST_STEPS + MOST_MINED];
    size_t count = common_values(type, values);
    count += bitvector_steps(&script->task->examples, type, values + count);
    const sunder_constants mined =
        sunder_mine_constants(&script->task->examples, type, MOST_MINED, arena);
    for (uint32_t i = 0; i < mined.count; i++)
        values[count++] = mined.items[i].value;
    literals all = {0};
    for (size_t i = 0; i < count; i++)
        SUNDER_PUSH(&all, constant(arena, type, values[i]));
    add_hinted(script, &script->hints, type, &all);
    const sunder_leaves leaves = {
        sunder_arena_copy(arena, all.items, all.count * sizeof *all.items), all.count, complete};
    free(all.items);
    return leaves;
}

/* In these rules % is the non-terminal of the subject. The names of non-terminals
 * begin with @, which SMT-LIB keeps from users. */
static const struct {
    sunder_type_kind owner;
    sunder_type_kind subject; /* the rules are added for each sort of this kind */
    const char *rules;
} usual_rules[] = {
    {SUNDER_TYPE_STRING, SUNDER_TYPE_STRING,
     "(str.++ % %) (str.replace % % %) (str.at % @Int) (str.substr % @Int @Int) "
     "(str.from_int @Int) (ite @Bool % %)"},
    {SUNDER_TYPE_INT, SUNDER_TYPE_INT, "(+ % %) (- % %) (ite @Bool % %)"},
    {SUNDER_TYPE_INT, SUNDER_TYPE_STRING, "(str.len %) (str.to_int %) (str.indexof % % @Int)"},
    {SUNDER_TYPE_BITVECTOR, SUNDER_TYPE_BITVECTOR,
     "(bvnot %) (bvneg %) (bvand % %) (bvor % %) (bvxor % %) (bvadd % %) (bvsub % %) (bvmul % %) "
     "(bvudiv % %) (bvurem % %) (bvshl % %) (bvlshr % %) (bvashr % %) (ite @Bool % %)"},
    {SUNDER_TYPE_BOOL, SUNDER_TYPE_BOOL, "(not %) (and % %) (or % %) (xor % %)"},
    {SUNDER_TYPE_BOOL, SUNDER_TYPE_INT, "(= % %) (<= % %) (< % %)"},
    {SUNDER_TYPE_BOOL, SUNDER_TYPE_STRING,
     "(= % %) (str.prefixof % %) (str.suffixof % %) (str.contains % %)"},
    {SUNDER_TYPE_BOOL, SUNDER_TYPE_BITVECTOR, "(= % %) (bvult % %) (bvslt % %)"},
};

typedef struct sorts {
    const sunder_type *items[MOST_SORTS];
    size_t count;
} sorts;

static void add_sort(sorts *all, const sunder_type *type)
{
    for (size_t i = 0; i < all->count; i++)
        if (sunder_type_equal(all->items[i], type))
            return;
    all->items[all->count++] = type;
    if (type->kind == SUNDER_TYPE_STRING)
        add_sort(all, &sunder_int_type);
}

static void write_name(sunder_buffer *out, sunder_arena *arena, const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_BITVECTOR)
        sunder_buffer_format(out, "@%u", type->width);
    else
        sunder_buffer_format(out, "@%s", sunder_sort_text(arena, type));
}

static void write_rules(sunder_buffer *out, sunder_arena *arena, const char *rules,
                        const sunder_type *subject)
{
    for (; *rules; rules++) {
        if (*rules == '%')
            write_name(out, arena, subject);
        else
            sunder_buffer_add(out, rules, 1);
    }
}

/* A linear logic multiplies and divides only by constants. */
static const char *multiplications(const char *logic)
{
    if (!logic || strstr(logic, "NIA") || strstr(logic, "ALL"))
        return "(* % %) (div % %) (mod % %)";
    return "(* (Constant Int) %) (div % (Constant Int)) (mod % (Constant Int))";
}

/* Bit-vectors of other widths are cut or padded to fit. */
static void write_resizing(sunder_buffer *out, uint32_t to, uint32_t from)
{
    if (from > to)
        sunder_buffer_format(out, "((_ extract %u 0) @%u) ((_ extract %u %u) @%u)", to - 1, from,
                             from - 1, from - to, from);
    else if (from < to)
        sunder_buffer_format(out, "((_ zero_extend %u) @%u) ((_ sign_extend %u) @%u)", to - from,
                             from, to - from, from);
}

static void write_group(sunder_buffer *out, sunder_script *script, const sorts *all,
                        const sunder_type *type)
{
    sunder_arena *arena = &script->arena;
    const char *sort = sunder_sort_text(arena, type);
    sunder_buffer_text(out, "(");
    write_name(out, arena, type);
    sunder_buffer_format(out, " %s ((Variable %s) (Constant %s)", sort, sort, sort);
    for (size_t i = 0; i < all->count; i++) {
        const sunder_type *subject = all->items[i];
        if (subject != type && subject->kind == type->kind) {
            write_resizing(out, type->width, subject->width);
            continue;
        }
        for (size_t j = 0; j < SUNDER_LENGTH(usual_rules); j++)
            if (usual_rules[j].owner == type->kind && usual_rules[j].subject == subject->kind)
                write_rules(out, arena, usual_rules[j].rules, subject);
    }
    if (type->kind == SUNDER_TYPE_INT)
        write_rules(out, arena, multiplications(script->logic), type);
    sunder_buffer_text(out, "))");
}

static void relocate(sunder_expression *expression, const char *place)
{
    expression->place = place;
    for (size_t i = 0; i < expression->count; i++)
        relocate((sunder_expression *)&expression->items[i], place);
}

const sunder_expression *sunder_usual_grammar(sunder_script *script)
{
    const sunder_type *type = script->signature.type;
    sorts all = {0};
    add_sort(&all, sunder_type_result(type));
    for (uint32_t i = 0; i < script->signature.arity; i++)
        add_sort(&all, sunder_type_parameter(type, i));
    add_sort(&all, &sunder_bool_type);
    sunder_buffer text = {0};
    for (size_t i = 0; i < all.count; i++)
        write_group(&text, script, &all, all.items[i]);
    sunder_expression *groups = SUNDER_ARENA_NEW(&script->arena, sunder_expression, 1);
    const bool read = sunder_expression_read(&script->arena, text.items, groups, script->error);
    assert(read);
    (void)read;
    relocate(groups, script->goal->place);
    free(text.items);
    return groups;
}
