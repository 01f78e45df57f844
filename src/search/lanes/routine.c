#include "search/lanes/routine.h"

#include <string.h>

enum {
    MOST_STEPS = 64,
    MOST_PLACES = SUNDER_MAX_ARITY + MOST_STEPS,
    MOST_OPERANDS = 3,
    /* Definitions that use each other unfold to far more terms than they have. */
    MOST_VISITS = 1000,
};

typedef struct sunder_step {
    const void *constant; /* a row; NULL where the recipe computes one */
    sunder_recipe recipe;
    uint8_t operands[MOST_OPERANDS]; /* places */
} sunder_step;

typedef struct compiler {
    const sunder_tier *tier;
    sunder_arena *arena;
    sunder_routine routine;
    sunder_step steps[MOST_STEPS];
    uint32_t visits;
    bool branches;
} compiler;

/* The places of what a term can name. */
typedef struct scope {
    const uint8_t *inputs;
    uint8_t bound[MOST_STEPS]; /* the nearest last */
    uint32_t bound_count;
} scope;

static bool compile(compiler *self, const sunder_term *term, const scope *names, uint8_t *place);

static bool admit(compiler *self, const sunder_type *type)
{
    self->routine.bits = SUNDER_MAX(self->routine.bits, sunder_type_bits(type));
    return sunder_type_is_scalar(type);
}

static bool admit_signature(compiler *self, const sunder_primitive *primitive)
{
    sunder_error error;
    const sunder_type *type = sunder_type_parse(self->arena, primitive->type, &error);
    for (uint32_t i = 0; type && i < sunder_type_arity(type); i++)
        if (!admit(self, sunder_type_parameter(type, i)))
            return false;
    return type && admit(self, sunder_type_result(type));
}

static bool add_step(compiler *self, sunder_step step, uint8_t *place)
{
    if (self->routine.count == MOST_STEPS)
        return false;
    *place = (uint8_t)(self->routine.arity + self->routine.count);
    self->steps[self->routine.count++] = step;
    return true;
}

static bool compile_literal(compiler *self, const sunder_term *term, uint8_t *place)
{
    if (!admit(self, term->literal.type))
        return false;
    void *constant = sunder_tier_room(self->tier, 1, self->arena);
    self->tier->leaf(constant,
                     &(sunder_operands){.type = term->literal.type, .leaf = term->literal.value});
    return add_step(self, (sunder_step){.constant = constant}, place);
}

static bool compile_call(compiler *self, const sunder_primitive *primitive,
                         const sunder_term *const *arguments, uint32_t count, const scope *names,
                         uint8_t *place)
{
    uint8_t places[SUNDER_MAX_ARITY] = {0};
    if (count != primitive->arity)
        return false;
    for (uint32_t i = 0; i < count; i++)
        if (!compile(self, arguments[i], names, &places[i]))
            return false;
    if (primitive->body)
        return compile(self, primitive->body, &(scope){.inputs = places}, place);

    const sunder_named_kernel *entry = sunder_tier_find(self->tier, primitive);
    if (!entry || !entry->scalar || !(primitive->conditional || admit_signature(self, primitive)))
        return false;
    self->branches |= primitive->conditional;
    self->routine.total &= entry->total;
    sunder_step step = {.recipe = {.kernel = entry->kernel, .sizes = primitive->sizes}};
    memcpy(step.operands, places, sizeof step.operands);
    return add_step(self, step, place);
}

static bool compile_let(compiler *self, const sunder_term *term, const scope *names, uint8_t *place)
{
    scope inner = *names;
    for (uint32_t i = 0; i + 1 < term->count; i++)
        if (inner.bound_count == SUNDER_LENGTH(inner.bound) ||
            !compile(self, term->children[i], names, &inner.bound[inner.bound_count++]))
            return false;
    return compile(self, term->children[term->count - 1], &inner, place);
}

static bool compile(compiler *self, const sunder_term *term, const scope *names, uint8_t *place)
{
    if (++self->visits > MOST_VISITS)
        return false;
    switch (term->kind) {
    case SUNDER_TERM_LITERAL:
        return compile_literal(self, term, place);
    case SUNDER_TERM_INPUT:
        *place = names->inputs[term->index];
        return true;
    case SUNDER_TERM_BOUND:
        *place = names->bound[names->bound_count - 1 - term->index];
        return true;
    case SUNDER_TERM_PRIMITIVE:
        return compile_call(self, term->primitive, NULL, 0, names, place);
    case SUNDER_TERM_APPLY:
        return term->children[0]->kind == SUNDER_TERM_PRIMITIVE &&
               compile_call(self, term->children[0]->primitive, term->children + 1, term->count - 1,
                            names, place);
    case SUNDER_TERM_LET:
        return compile_let(self, term, names, place);
    default:
        return false;
    }
}

const sunder_routine *sunder_routine_compile(const sunder_primitive *defined,
                                             const sunder_tier *tier, sunder_arena *arena)
{
    compiler self = {
        .tier = tier,
        .arena = arena,
        .routine = {.total = true, .arity = defined->arity, .row_size = tier->row_size}};
    uint8_t inputs[SUNDER_MAX_ARITY];
    for (uint32_t i = 0; i < SUNDER_MAX_ARITY; i++)
        inputs[i] = (uint8_t)i;
    uint8_t result = 0;
    if (!admit_signature(&self, defined) ||
        !compile(&self, defined->body, &(scope){.inputs = inputs}, &result) ||
        (self.branches && !self.routine.total))
        return NULL;
    self.routine.result = result;
    self.routine.steps =
        sunder_arena_copy(arena, self.steps, self.routine.count * sizeof *self.steps);
    return sunder_arena_copy(arena, &self.routine, sizeof self.routine);
}

sunder_faults sunder_routine_run(void *result, const sunder_operands *in)
{
    const sunder_routine *routine = in->recipe->routine;
    _Alignas(64) int64_t rows[MOST_STEPS][SUNDER_LANES];
    const void *places[MOST_PLACES];
    memcpy(places, in->arguments, sizeof in->arguments);
    sunder_operands operands;
    sunder_mask undefined = 0;
    for (uint32_t i = 0, place = routine->arity; i < routine->count; i++, place++) {
        const sunder_step *step = &routine->steps[i];
        if (step->constant) {
            places[place] = step->constant;
            continue;
        }
        for (uint32_t k = 0; k < MOST_OPERANDS; k++)
            operands.arguments[k] = places[step->operands[k]];
        operands.recipe = &step->recipe;
        void *out = place == routine->result ? result : rows[i];
        const sunder_faults faults = step->recipe.kernel(out, &operands);
        /* Integers have all 64 bits here, so no wider lane could hold what overflows. */
        undefined |= faults.undefined | faults.overflow;
        places[place] = out;
    }
    if (places[routine->result] != result)
        memcpy(result, places[routine->result], routine->row_size);
    return (sunder_faults){.undefined = undefined};
}
