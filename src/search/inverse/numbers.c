/* Inverses on integers, booleans and bit-vectors. Sums wrap around here; where an integer would
 * really overflow, the judge turns the program down. */
#include "search/inverse/inverse.h"

static bool is_number(const sunder_inversion *in)
{
    return in->result->kind == SUNDER_WANT_NUMBER;
}

static uint64_t all_bits(const sunder_inversion *in)
{
    return in->primitive->sizes.width ? sunder_width_mask(in->primitive->sizes.width) : UINT64_MAX;
}

/* Of x, where x + offset is wanted. */
static sunder_want shifted(const sunder_want *result, uint64_t offset)
{
    return sunder_want_number(result->base - offset, result->care, result->span);
}

/* Of x, where pivot - x is wanted. */
static sunder_want mirrored(const sunder_want *result, uint64_t pivot)
{
    return sunder_want_number(pivot - result->base - (result->span | ~result->care), result->care,
                              result->span);
}

enum {
    SUM,
    MINUEND,
    SUBTRAHEND
};

static bool add(const sunder_inversion *in, sunder_want *argument)
{
    if (!is_number(in) || in->step == 0)
        return is_number(in) && sunder_ask(argument, sunder_want_any);
    const uint64_t other = in->known[0].bits;
    if (in->way->variant == SUBTRAHEND)
        return sunder_ask(argument, mirrored(in->result, other));
    return sunder_ask(argument, shifted(in->result, in->way->variant == SUM ? other : -other));
}

/* The variant is the pivot: 0 negates, and -1 flips every bit. */
static bool mirror(const sunder_inversion *in, sunder_want *argument)
{
    return is_number(in) &&
           sunder_ask(argument, mirrored(in->result, (uint64_t)(int64_t)in->way->variant));
}

static bool multiply(const sunder_inversion *in, sunder_want *argument)
{
    if (!sunder_want_is_integer(in->result))
        return false;
    const int64_t product = (int64_t)in->result->base;
    if (in->step == 0 || (product == 0 && in->known[0].integer == 0))
        return sunder_ask(argument, sunder_want_any);
    const int64_t factor = in->known[0].integer;
    return factor != 0 && product != INT64_MIN && product % factor == 0 &&
           sunder_ask(argument, sunder_want_integer(product / factor));
}

/* Newton's method doubles the number of right bits, and an odd number starts with three. */
static uint64_t reciprocal(uint64_t odd)
{
    uint64_t result = odd;
    for (int right = 3; right < 64; right *= 2)
        result *= 2 - odd * result;
    return result;
}

static bool multiply_bits(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_want *result = in->result;
    if (!sunder_want_is_pattern(result) || (result->care & (result->care + 1)))
        return false;
    if (in->step == 0)
        return sunder_ask(argument, sunder_want_any);
    const uint64_t factor = in->known[0].bits & result->care;
    if (factor == 0)
        return result->base == 0 && sunder_ask(argument, sunder_want_any);
    const int twos = __builtin_ctzll(factor);
    return result->base >> twos << twos == result->base &&
           sunder_ask(argument,
                      sunder_want_bits((result->base >> twos) * reciprocal(factor >> twos),
                                       result->care >> twos));
}

/* The variant is the bit that decides the result by itself: 0 for and, 1 for or. */
static bool and_or(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_want *result = in->result;
    if (!sunder_want_is_pattern(result))
        return false;
    const uint64_t decisive = -(uint64_t)in->way->variant;
    const uint64_t undecided = (in->step == 0 ? result->base : in->known[0].bits) ^ decisive;
    return sunder_ask(argument, sunder_want_bits(result->base, result->care & undecided));
}

static bool exclusive_or(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_want *result = in->result;
    return sunder_want_is_pattern(result) &&
           sunder_ask(argument, in->step == 0 ? sunder_want_any
                                              : sunder_want_bits(result->base ^ in->known[0].bits,
                                                                 result->care));
}

enum {
    LEFT,
    RIGHT
};

static bool shift(const sunder_inversion *in, sunder_want *argument)
{
    const sunder_want *result = in->result;
    const uint64_t all = all_bits(in);
    /* Behind an equation, a sum may ask for bits beyond the width. */
    if (!sunder_want_is_pattern(result) || (result->base & ~all))
        return false;
    const bool left = in->way->variant == LEFT;
    if (in->step == 0) {
        /* No further than leaves room for the bits that must be set. */
        const int room = !result->base ? in->primitive->sizes.width - 1
                         : left        ? __builtin_ctzll(result->base)
                                       : __builtin_clzll(result->base) - __builtin_clzll(all);
        return sunder_ask(argument, sunder_want_range(0, room));
    }
    const uint64_t distance = in->known[0].bits;
    return sunder_ask(
        argument,
        left ? sunder_want_bits(result->base >> distance, result->care >> distance)
             : sunder_want_bits(result->base << distance, (result->care << distance) & all));
}

static bool negate_truth(const sunder_inversion *in, sunder_want *argument)
{
    return sunder_want_is_pattern(in->result) &&
           sunder_ask(argument, sunder_want_bits(in->result->base ^ 1, in->result->care));
}

static bool equal(const sunder_inversion *in, sunder_want *argument)
{
    if (!sunder_want_is_pattern(in->result) || in->step == 0)
        return sunder_want_is_pattern(in->result) && sunder_ask(argument, sunder_want_any);
    const uint64_t other = in->known[0].bits;
    return sunder_ask(argument, in->result->base
                                    ? sunder_want_number(other, UINT64_MAX, 0)
                                    : sunder_want_number(other + 1, UINT64_MAX, UINT64_MAX - 1));
}

const sunder_way sunder_number_ways[] = {
    {"+", add, {0, 1}, SUM},
    {"-", add, {1, 0}, MINUEND},
    {"-", add, {0, 1}, SUBTRAHEND},
    {"*", multiply, {0, 1}, 0},
    {"neg", mirror, {0}, 0},
    {"eq?", equal, {0, 1}, 0},
    {"not", negate_truth, {0}, 0},
    {"and", and_or, {0, 1}, 0},
    {"or", and_or, {0, 1}, 1},
    {"xor", exclusive_or, {0, 1}, 0},
    {"bvadd", add, {0, 1}, SUM},
    {"bvsub", add, {1, 0}, MINUEND},
    {"bvsub", add, {0, 1}, SUBTRAHEND},
    {"bvmul", multiply_bits, {0, 1}, 0},
    {"bvneg", mirror, {0}, 0},
    {"bvnot", mirror, {0}, -1},
    {"bvand", and_or, {0, 1}, 0},
    {"bvor", and_or, {0, 1}, 1},
    {"bvxor", exclusive_or, {0, 1}, 0},
    {"bvshl", shift, {1, 0}, LEFT},
    {"bvlshr", shift, {1, 0}, RIGHT},
    {0},
};
