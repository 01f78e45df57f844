#include "guide/steps/rack.h"

#include <string.h>

enum {
    /* Packed lists may take one part in so many of the memory, counting this many columns. */
    MEMORY_PART = 2,
    USUAL_COLUMNS = 3 * SUNDER_SLOTS,
    KERNEL_WORK = 10,
    BITS_PER_WORK = 32,
    /* Most kernels peek in no time, and some read the whole list. */
    PEEK_DISCOUNT = 8,
    BOXED_WORK = 30,
};

static const sunder_tier *tier_of(const sunder_rack *rack)
{
    return rack->layout.tiers[rack->tier];
}

static sunder_rows rows_of(const sunder_rack *rack, void *start, uint32_t type, uint32_t column)
{
    const bool list =
        rack->layout.packed && rack->toolkit->types.items[type]->kind == SUNDER_TYPE_LIST;
    return (sunder_rows){start, 1 + (list ? rack->layout.columns[column].capacity : 0),
                         tier_of(rack)->bits};
}

static void *new_column(const sunder_rack *rack, sunder_arena *arena)
{
    const size_t rows =
        rack->layout.largest_column / rack->layout.tiers[rack->layout.tier_count - 1]->row_size;
    return memset(sunder_tier_room(tier_of(rack), (uint32_t)rows, arena), 0,
                  rows * tier_of(rack)->row_size);
}

/* Into every lane. Returns whether it fits them. */
static bool spread(const sunder_rack *rack, void *out, const sunder_datum *datum, uint32_t column)
{
    const sunder_operands in = {.type = rack->toolkit->types.items[datum->type],
                                .leaf = datum->values[column],
                                .capacity = rack->layout.columns[column].capacity};
    return !tier_of(rack)->leaf(out, &in).overflow;
}

static bool holds_the_examples(sunder_rack *rack, const sunder_bench *bench)
{
    void *room = new_column(rack, &rack->columns);
    bool fits = true;
    for (uint32_t c = 0; c < rack->layout.checked_count; c++) {
        fits &= spread(rack, room, &bench->target, c);
        for (uint32_t i = 0; i < bench->given_count; i++)
            fits &= spread(rack, room, &bench->givens[i], c);
    }
    return fits;
}

static const sunder_recipe *recipe_of(const sunder_rack *rack, const sunder_action *action)
{
    return &rack->layout.recipes[action->rule - rack->layout.grammar->rules][rack->tier];
}

static sunder_packing choose_packing(const sunder_bench *bench, uint32_t columns, size_t memory)
{
    const size_t longest = memory / MEMORY_PART / USUAL_COLUMNS / (SUNDER_LANES * sizeof(int64_t));
    for (const sunder_datum *given = bench->givens; given < bench->givens + bench->given_count;
         given++)
        for (uint32_t c = 0; c < columns; c++)
            if (bench->toolkit->types.items[given->type]->kind == SUNDER_TYPE_LIST &&
                given->values[c].list->length > longest)
                return SUNDER_PACK_NEVER;
    return SUNDER_PACK_SAFELY;
}

void sunder_rack_init(sunder_rack *rack, sunder_studio *studio)
{
    const sunder_bench *bench = &studio->bench;
    sunder_judge *judge = studio->mission.judge;
    uint32_t numbers[SUNDER_RACK_COLUMNS];
    const sunder_selection first = {.items = memcpy(numbers, studio->examples, sizeof numbers),
                                    .count = SUNDER_MIN(bench->example_count, SUNDER_RACK_COLUMNS)};
    *rack = (sunder_rack){.toolkit = bench->toolkit, .work = &studio->work};
    sunder_layout *layout = &rack->layout;
    sunder_layout_init(layout, judge->problem->grammar, judge, &first,
                       choose_packing(bench, (uint32_t)first.count, studio->mission.memory));
    while (rack->tier + 1 < layout->tier_count && !holds_the_examples(rack, bench))
        rack->tier++;
    rack->native = layout->packed;
    for (size_t a = 0; a < bench->toolkit->actions.count; a++)
        rack->native &= !recipe_of(rack, &bench->toolkit->actions.items[a])->signature;
    rack->result = new_column(rack, &layout->arena);
    rack->spare = new_column(rack, &layout->arena);
    for (uint32_t c = 0; c < layout->checked_count; c++)
        rack->operands[c] =
            (sunder_operands){.capacity = layout->columns[c].capacity,
                              .scratch = rack->spare,
                              .budget = {.arena = &rack->values, .steps = layout->columns[c].steps},
                              .starved = &rack->ignored,
                              .outgrown = &rack->ignored};
}

void sunder_rack_release(sunder_rack *rack)
{
    sunder_layout_release(&rack->layout);
    sunder_arena_release(&rack->columns);
    sunder_arena_release(&rack->values);
}

static void hang(sunder_peg *peg, uint32_t lane, const sunder_datum *datum)
{
    peg->type = datum->type;
    peg->uniform = datum->leaf != NULL;
    peg->lanes |= (sunder_mask)1 << lane;
    peg->data[lane] = datum;
}

static void hang_older(sunder_rack *rack, uint32_t lane, const sunder_state *state)
{
    for (uint32_t v = 0; v + 1 < state->count; v++) {
        const sunder_datum *datum = sunder_state_variable(state, v);
        sunder_peg *peg = &rack->pegs[SUNDER_PEG_NEWEST + 1 + SUNDER_MIN(v, state->given_count)];
        const sunder_peg *end = &rack->pegs[rack->peg_count];
        while (peg < end && (peg->type != datum->type || (peg->lanes >> lane) & 1))
            peg++;
        if (peg == rack->pegs + SUNDER_MOST_PEGS)
            return;
        if (peg == end)
            rack->pegs[rack->peg_count++] = (sunder_peg){0};
        hang(peg, lane, datum);
    }
}

void sunder_rack_load(sunder_rack *rack, const sunder_state *const *states, uint32_t count)
{
    sunder_arena_reset(&rack->columns);
    sunder_peg *interim = &rack->pegs[SUNDER_PEG_INTERIM];
    *interim = (sunder_peg){.lanes = SUNDER_ALL_LANES};
    for (uint32_t c = 0; c < rack->layout.checked_count; c++) {
        interim->columns[c] = new_column(rack, &rack->columns);
        interim->filled[c] = SUNDER_ALL_LANES;
    }
    rack->pegs[SUNDER_PEG_NEWEST] = (sunder_peg){0};
    rack->peg_count = SUNDER_PEG_NEWEST + 1;
    for (uint32_t lane = 0; lane < count; lane++) {
        hang(&rack->pegs[SUNDER_PEG_NEWEST], lane,
             sunder_state_variable(states[lane], states[lane]->count - 1));
        hang_older(rack, lane, states[lane]);
    }
}

static inline void put(sunder_rows column, size_t row, uint32_t lane, int64_t number)
{
    const size_t place = row * SUNDER_LANES + lane;
    if (column.bits == 16)
        ((int16_t *)column.start)[place] = (int16_t)number;
    else if (column.bits == 32)
        ((int32_t *)column.start)[place] = (int32_t)number;
    else
        ((int64_t *)column.start)[place] = number;
}

/* Into a lane of packed rows that is still all zeros. */
static void put_list(sunder_rows column, uint32_t lane, sunder_list list)
{
    put(column, 0, lane, (int64_t)list.length);
    for (size_t i = 0; i < SUNDER_MIN(list.length, column.count - 1); i++)
        put(column, 1 + i, lane, list.items[i].integer);
}

static void fill(sunder_rack *rack, sunder_peg *peg, uint32_t column, sunder_mask lanes)
{
    if (!peg->columns[column])
        peg->columns[column] = new_column(rack, &rack->columns);
    if (peg->uniform) {
        spread(rack, peg->columns[column], peg->data[0], column);
        peg->filled[column] = SUNDER_ALL_LANES;
        return;
    }
    const sunder_rows rows = rows_of(rack, peg->columns[column], peg->type, column);
    SUNDER_EACH_LANE_IN (lane, lanes) {
        if (rows.count > 1) {
            put_list(rows, lane, *peg->data[lane]->values[column].list);
        } else {
            spread(rack, rack->spare, peg->data[lane], column);
            tier_of(rack)->gather(rows.start, lane, (sunder_rows){rack->spare, 1, rows.bits}, 1);
        }
    }
    peg->filled[column] |= lanes;
    *rack->work += (uint64_t)rack->layout.columns[column].capacity * sunder_mask_count(lanes);
}

static inline sunder_operands *bind(sunder_rack *rack, const sunder_step_move *move,
                                    uint32_t column, sunder_mask lanes)
{
    const sunder_action *action = &rack->toolkit->actions.items[move->action];
    sunder_operands *in = &rack->operands[column];
    for (uint32_t i = 0; i < action->arity; i++) {
        sunder_peg *peg = &rack->pegs[move->arguments[i]];
        if (lanes & ~peg->filled[column])
            fill(rack, peg, column, lanes & ~peg->filled[column]);
        in->arguments[i] = peg->columns[column];
    }
    in->type = rack->toolkit->types.items[action->result];
    in->rule = action->rule;
    in->recipe = recipe_of(rack, action);
    in->live = lanes;
    return in;
}

/* Returns the lanes in which the result is defined. */
static inline sunder_mask run(sunder_rack *rack, const sunder_operands *in, void *result)
{
    const uint64_t rows = in->capacity / (in->peek ? PEEK_DISCOUNT : 1);
    *rack->work += rack->native ? KERNEL_WORK + rows * tier_of(rack)->bits / BITS_PER_WORK
                                : (BOXED_WORK + rows) * sunder_mask_count(in->live);
    return ~in->recipe->kernel(result, in).undefined;
}

sunder_mask sunder_rack_compute(sunder_rack *rack, const sunder_step_move *move, uint32_t column,
                                sunder_mask lanes)
{
    if (!lanes)
        return 0;
    sunder_operands *in = bind(rack, move, column, lanes);
    in->wanted = NULL;
    in->peek = false;
    return lanes & run(rack, in, rack->pegs[SUNDER_PEG_INTERIM].columns[column]);
}

sunder_mask sunder_rack_match(sunder_rack *rack, const sunder_step_move *move, uint32_t column,
                              sunder_mask lanes)
{
    if (!lanes)
        return 0;
    sunder_operands *in = bind(rack, move, column, lanes);
    in->wanted = rack->layout.columns[column].target[rack->tier];
    if (!rack->native)
        sunder_arena_reset(&rack->values);
    const sunder_rows whole = rows_of(rack, rack->result, 0, column);
    const sunder_rows start = {whole.start, 2, whole.bits};
    /* A list's length and first item reject most lanes. */
    for (int peek = whole.count > start.count; peek >= 0 && lanes; peek--) {
        in->peek = peek;
        lanes &= run(rack, in, rack->result);
        lanes = tier_of(rack)->match(peek ? start : whole, in->wanted, in->type, lanes);
    }
    return lanes;
}
