#include "search/bucket/depot.h"

enum {
    /* Room for the batches of the sources that are open at one time. */
    SCRATCH_BATCHES = 16,
    SWELLING = 32, /* as far as the steps for an example let a value go */
    /* Only very long lists make a packed batch larger. */
    MODEST_BATCH = 1 << 20,
};

void sunder_depot_init(sunder_depot *depot, const sunder_levels *levels, sunder_judge *judge,
                       const sunder_selection *chosen, sunder_packing packing, size_t memory)
{
    sunder_layout *layout = &depot->layout;
    sunder_layout_init(layout, levels->grammar, judge, chosen, packing);
    /* Packed lanes come a block at a time, but boxed ones may come singly. */
    depot->cramped = layout->packed && layout->batch_bytes > MODEST_BATCH &&
                     SCRATCH_BATCHES * layout->batch_bytes > memory;
    if (depot->cramped) {
        sunder_layout_release(layout);
        sunder_layout_init(layout, levels->grammar, judge, chosen, SUNDER_PACK_NEVER);
    }
    const size_t scratch = SCRATCH_BATCHES * layout->batch_bytes * (layout->swells ? SWELLING : 1);
    sunder_bank_init(&depot->bank, layout,
                     judge->problem->settings.prune && layout->column_count > 0,
                     memory - SUNDER_MIN(scratch, memory / 2));
    sunder_census_init(&depot->census, levels, &depot->bank);
    depot->stream = (sunder_stream){.layout = layout,
                                    .bank = &depot->bank,
                                    .census = &depot->census,
                                    .probe_order = SUNDER_NEW(uint32_t, layout->column_count),
                                    .probes = SUNDER_MIN(layout->column_count, 1)};
    if (depot->bank.prune)
        depot->stream.shortcuts = sunder_shortcuts_of(levels);
    for (uint32_t c = 0; c < layout->column_count; c++)
        depot->stream.probe_order[c] = c;
    depot->grower = (sunder_grower){.bank = &depot->bank, .stream = &depot->stream};
}

void sunder_depot_release(sunder_depot *depot)
{
    if (depot->grower.source)
        sunder_source_close(depot->grower.source);
    sunder_source_free_spares(&depot->stream);
    free(depot->stream.probe_order);
    sunder_shortcuts_release(&depot->stream.shortcuts);
    sunder_census_release(&depot->census);
    sunder_bank_release(&depot->bank);
    sunder_layout_release(&depot->layout);
}
