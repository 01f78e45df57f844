#include "search/bucket/layout.h"

#include "base/random.h"

enum {
    OPEN_COLUMNS = 8,
    /* Sorting a block of longer lists would hold up a step for too long. */
    LARGEST_CAPACITY = 8000,
    /* A batch, and what is made of it, should stay in the second-level cache. */
    BATCH_BYTES = 512 << 10,
    LARGE_LANE_BYTES = 8 << 10,
    SWELLING_BATCH_BYTES = 64 << 10,
};

size_t sunder_longest_input(const sunder_type *type, const sunder_example *example)
{
    size_t longest = 1;
    for (uint32_t i = 0; i < sunder_type_arity(type); i++)
        if (sunder_type_parameter(type, i)->kind == SUNDER_TYPE_LIST)
            longest = SUNDER_MAX(longest, example->inputs[i].list->length);
    return longest;
}

/* Returns the size of their examples. */
static size_t make_columns(sunder_layout *layout, const sunder_judge *judge,
                           const sunder_selection *chosen)
{
    const sunder_examples *examples = &judge->problem->examples;
    layout->checked_count = (uint32_t)chosen->count;
    layout->column_count = layout->checked_count + SUNDER_MIN(examples->open_count, OPEN_COLUMNS);
    layout->columns = SUNDER_ARENA_NEW(&layout->arena, sunder_column, layout->column_count);
    size_t size = 0;
    for (uint32_t c = 0; c < layout->column_count; c++) {
        const uint32_t example =
            c < chosen->count ? chosen->items[c] : examples->count + c - layout->checked_count;
        const sunder_example *values = &examples->items[example];
        layout->columns[c] =
            (sunder_column){.example = example,
                            .capacity = (uint32_t)sunder_longest_input(examples->type, values),
                            .steps = judge->steps[example],
                            .values = values};
        size += sunder_example_size(examples, example);
    }
    return size;
}

static void choose_tiers(sunder_layout *layout, sunder_kernels build, sunder_packing packing)
{
    for (uint32_t c = 0; c < layout->column_count; c++)
        if (layout->columns[c].capacity > LARGEST_CAPACITY)
            packing = SUNDER_PACK_NEVER;
    const sunder_plan plan = sunder_plan_make(layout->grammar, build, packing, &layout->arena);
    layout->tiers = plan.tiers;
    layout->tier_count = plan.tier_count;
    layout->packed = plan.tiers[0]->bits > 0;
    layout->guarded = plan.guarded;
    layout->recipes = plan.recipes;
}

static void lay_out_rows(sunder_layout *layout)
{
    const uint32_t count = layout->column_count;
    const size_t widest = layout->tiers[layout->tier_count - 1]->row_size;
    uint32_t *scalar_rows = SUNDER_ARENA_NEW(&layout->arena, uint32_t, count + 1);
    uint32_t *list_rows = SUNDER_ARENA_NEW(&layout->arena, uint32_t, count + 1);
    scalar_rows[0] = list_rows[0] = 0;
    for (uint32_t c = 0; c < count; c++) {
        uint32_t rows = layout->packed ? 1 + layout->columns[c].capacity : 1;
        scalar_rows[c + 1] = c + 1;
        list_rows[c + 1] = list_rows[c] + rows;
        layout->largest_column = SUNDER_MAX(layout->largest_column, rows * widest);
    }

    const sunder_grammar *grammar = layout->grammar;
    layout->shapes = SUNDER_ARENA_NEW(&layout->arena, sunder_shape, grammar->nonterminal_count);
    for (uint32_t n = 0; n < grammar->nonterminal_count; n++) {
        const sunder_type *type = grammar->nonterminals[n].type;
        layout->higher_order |= type->kind == SUNDER_TYPE_FUNCTION;
        layout->shapes[n] =
            (sunder_shape){type, type->kind == SUNDER_TYPE_LIST ? list_rows : scalar_rows};
    }

    sunder_random random = sunder_random_stream(0, 0);
    layout->keys = SUNDER_ARENA_NEW(&layout->arena, uint64_t, list_rows[count]);
    for (uint32_t i = 0; i < list_rows[count]; i++)
        layout->keys[i] = sunder_random_word(&random);
}

/* A target that outgrows a tier is cut down to it, as an overflowing result is. Comparing the two
 * can then let a wrong program through to the judge, but never loses a right one. */
static void fill_targets(sunder_layout *layout)
{
    const sunder_shape *shape = &layout->shapes[SUNDER_START];
    for (uint32_t c = 0; c < layout->checked_count; c++) {
        sunder_column *column = &layout->columns[c];
        const sunder_operands output = {
            .type = shape->type, .leaf = column->values->output, .capacity = column->capacity};
        const uint32_t rows = shape->first_row[c + 1] - shape->first_row[c];
        for (uint32_t t = 0; t < layout->tier_count; t++) {
            column->target[t] = sunder_tier_room(layout->tiers[t], rows, &layout->arena);
            layout->tiers[t]->leaf(column->target[t], &output);
        }
    }
}

static void size_batches(sunder_layout *layout, size_t examples_size)
{
    size_t rows = 0;
    for (uint32_t c = 0; c < layout->column_count; c++)
        rows += 1 + layout->columns[c].capacity;
    const size_t numbers = layout->packed ? rows : examples_size;
    const size_t lane_bytes = SUNDER_MAX(numbers, 1) * sizeof(int64_t);
    layout->swells = !layout->packed && layout->higher_order && lane_bytes > LARGE_LANE_BYTES;
    const size_t bytes = layout->swells ? SWELLING_BATCH_BYTES : BATCH_BYTES;
    const size_t lanes = SUNDER_MIN(1 + bytes / lane_bytes, SUNDER_BATCH_LANES);
    layout->batch_blocks = (uint32_t)(lanes + SUNDER_LANES - 1) / SUNDER_LANES;
    layout->batch_lanes = layout->packed || lanes > SUNDER_LANES
                              ? layout->batch_blocks * SUNDER_LANES
                              : (uint32_t)lanes;
    layout->batch_bytes = layout->batch_lanes * lane_bytes;
}

void sunder_layout_init(sunder_layout *layout, const sunder_grammar *grammar, sunder_judge *judge,
                        const sunder_selection *chosen, sunder_packing packing)
{
    *layout = (sunder_layout){.grammar = grammar, .starved = &judge->starved};
    const size_t size = make_columns(layout, judge, chosen);
    choose_tiers(layout, judge->problem->settings.kernels, packing);
    lay_out_rows(layout);
    fill_targets(layout);
    size_batches(layout, size);
}

void sunder_layout_release(sunder_layout *layout)
{
    sunder_arena_release(&layout->arena);
}
