/* Finding a primitive's ways, and inverting a definition through its body. */
#include "search/inverse/inverse.h"

#include <string.h>

#include "lang/interpret.h"

const sunder_way *const sunder_way_families[] = {sunder_number_ways, sunder_string_ways,
                                                 sunder_list_ways, sunder_edit_ways, NULL};

uint32_t sunder_count_input(const sunder_term *term, uint32_t input)
{
    uint32_t count = term->kind == SUNDER_TERM_INPUT && term->index == input;
    for (uint32_t i = 0; i < term->count; i++)
        count += sunder_count_input(term->children[i], input);
    return count;
}

/* A way of a built-in primitive whose hole is at that position, or NULL. */
static const sunder_way *find_way(const sunder_primitive *primitive, uint32_t hole)
{
    for (const sunder_way *const *family = sunder_way_families; *family; family++)
        for (const sunder_way *way = *family; way->operation; way++)
            if (sunder_way_reaches(way, primitive, hole) &&
                sunder_primitive_is(primitive, way->operation))
                return way;
    return NULL;
}

/* The argument of a call that holds the input, which occurs once in it. */
static uint32_t find_holder(const sunder_term *call, uint32_t input)
{
    uint32_t holder = 0;
    while (holder + 2 < call->count && sunder_count_input(call->children[holder + 1], input) == 0)
        holder++;
    return holder;
}

static bool is_invertible(const sunder_term *term, uint32_t hole)
{
    if (sunder_count_input(term, hole) != 1)
        return false;
    if (term->kind != SUNDER_TERM_APPLY || term->children[0]->kind != SUNDER_TERM_PRIMITIVE)
        return term->kind == SUNDER_TERM_INPUT;
    const sunder_primitive *primitive = term->children[0]->primitive;
    const uint32_t holder = find_holder(term, hole);
    /* The types of the parts are not at hand, and the inverses on lists need them. */
    if (term->count - 1 != primitive->arity || strstr(primitive->type, "list"))
        return false;
    return (primitive->body ? is_invertible(primitive->body, holder)
                            : find_way(primitive, holder) != NULL) &&
           is_invertible(term->children[holder + 1], hole);
}

bool sunder_invert_call(const sunder_way *way, const sunder_call_around *call, sunder_arena *arena,
                        sunder_want *want)
{
    const sunder_primitive *primitive = call->primitive;
    const sunder_want result = *want;
    sunder_value known[SUNDER_MAX_ARITY];
    sunder_inversion in = {&result, call->type, known, 0, way, primitive, arena};
    for (; way && way->invert(&in, want); in.step++) {
        if (in.step + 1 == primitive->arity)
            return true;
        const uint32_t picked =
            way->order[in.step] == call->hole ? 1 - call->hole : way->order[in.step];
        known[in.step] = call->arguments[picked];
        if (!sunder_want_accepts(want, call->types[picked], known[in.step]))
            return false;
    }
    return false;
}

/* Turns a want for an invertible term into one for its input `hole`, given the other inputs. */
static bool invert_term(const sunder_term *term, uint32_t hole, const sunder_value *inputs,
                        sunder_arena *arena, sunder_want *want)
{
    for (; term->kind != SUNDER_TERM_INPUT && want->kind != SUNDER_WANT_ANY;
         term = term->children[find_holder(term, hole) + 1]) {
        const sunder_primitive *primitive = term->children[0]->primitive;
        const uint32_t holder = find_holder(term, hole);
        sunder_call_around call = {.primitive = primitive, .hole = holder};
        sunder_machine machine = {.arena = arena, .steps = SUNDER_INVERSE_STEPS};
        for (uint32_t i = 0; i < primitive->arity; i++)
            if (i != holder &&
                !sunder_evaluate(&machine, term->children[i + 1], inputs, &call.arguments[i]))
                return false;
        if (primitive->body ? !invert_term(primitive->body, holder, call.arguments, arena, want)
                            : !sunder_invert_call(find_way(primitive, holder), &call, arena, want))
            return false;
    }
    return true;
}

static bool through_body(const sunder_inversion *in, sunder_want *argument)
{
    if (in->step + 1 < in->primitive->arity)
        return sunder_ask(argument, sunder_want_any);
    sunder_value inputs[SUNDER_MAX_ARITY] = {{0}};
    for (uint32_t step = 0; step < in->step; step++)
        inputs[in->way->order[step]] = in->known[step];
    *argument = *in->result;
    return invert_term(in->primitive->body, in->way->order[in->step], inputs, in->arena, argument);
}

sunder_way sunder_way_to(uint32_t hole, uint32_t arity)
{
    sunder_way way = {.operation = ""};
    for (uint32_t step = 0; step < SUNDER_MAX_ARITY; step++)
        way.order[step] = (uint8_t)(step + 1 == arity ? hole : step + (step >= hole));
    return way;
}

void sunder_ways_of(const sunder_primitive *primitive, sunder_ways *out)
{
    for (const sunder_way *const *family = sunder_way_families; *family; family++)
        for (const sunder_way *way = *family; way->operation; way++)
            if (sunder_primitive_is(primitive, way->operation))
                SUNDER_PUSH(out, *way);
    for (uint32_t hole = 0; hole < primitive->arity; hole++) {
        sunder_way way;
        if (sunder_import_way(primitive, hole, &way))
            SUNDER_PUSH(out, way);
    }
    for (uint32_t hole = 0; primitive->body && hole < primitive->arity; hole++) {
        sunder_way way = sunder_way_to(hole, primitive->arity);
        way.invert = through_body;
        if (is_invertible(primitive->body, hole))
            SUNDER_PUSH(out, way);
    }
}
