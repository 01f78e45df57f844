/* Each law is exact: it drops no operand that could be undefined. */
#include "search/lanes/identities.h"

static bool is_closed(const sunder_residual *term, uint32_t position)
{
    return !((term->open >> position) & 1);
}

static bool is_number(const sunder_residual *term, uint32_t position, int64_t number)
{
    return is_closed(term, position) && term->operands[position].integer == number;
}

/* The operand beside the `neutral` one. */
static int beside(const sunder_residual *term, int64_t neutral)
{
    if (is_number(term, 0, neutral))
        return 1;
    return is_number(term, 1, neutral) ? 0 : SUNDER_NO_OPERAND;
}

static int sum(const sunder_residual *term)
{
    return beside(term, 0);
}

static int difference(const sunder_residual *term)
{
    return is_number(term, 1, 0) ? 0 : SUNDER_NO_OPERAND;
}

static int product(const sunder_residual *term)
{
    const int other = beside(term, 0);
    if (other != SUNDER_NO_OPERAND &&
        sunder_residual_in(term->operands[other])->form->kind == SUNDER_TERM_BOUND)
        return 1 - other;
    return beside(term, 1);
}

static int extreme(const sunder_residual *term)
{
    const bool twice = term->open == 3 && term->operands[0].bits == term->operands[1].bits;
    return twice ? 0 : SUNDER_NO_OPERAND;
}

static int iteration(const sunder_residual *term)
{
    const bool idle = is_closed(term, 0) && is_closed(term, 1) && term->operands[0].integer <= 0;
    return idle ? 2 : SUNDER_NO_OPERAND;
}

static int folding(const sunder_residual *term)
{
    const bool idle =
        is_closed(term, 0) && is_closed(term, 2) && term->operands[0].list->length == 0;
    return idle ? 1 : SUNDER_NO_OPERAND;
}

sunder_identity *sunder_identity_find(const sunder_primitive *primitive)
{
    static const struct {
        const char *operation;
        sunder_identity *identity;
    } laws[] = {
        {"+", sum},       {"-", difference},   {"*", product},    {"min", extreme},
        {"max", extreme}, {"iter", iteration}, {"fold", folding},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(laws); i++)
        if (sunder_primitive_is(primitive, laws[i].operation))
            return laws[i].identity;
    return NULL;
}
