/* Finding the entries of the pool that meet a want on each of some columns. */
#pragma once

#include "search/deduce/pool.h"
#include "search/inverse/want.h"

#define SUNDER_QUERY_COLUMNS 16

typedef struct sunder_columns {
    uint32_t count;
    uint8_t of[SUNDER_QUERY_COLUMNS];
} sunder_columns;

/* Hash indexes, each built once scanning without it has cost as much. All zeros is none. */
typedef struct sunder_indexes {
    struct sunder_index *slots;
    size_t bytes;
} sunder_indexes;

/* They must be released whenever the pool changes. */
void sunder_indexes_release(sunder_indexes *indexes);

/* Borrows the wants. */
typedef struct sunder_finder {
    const sunder_stock *stock;
    const sunder_columns *columns;
    const sunder_want *wants;
    uint32_t lead;         /* the want that is tried first */
    const uint32_t *links; /* of an index; NULL in a scan */
    uint64_t *debt;        /* of an index that does not exist yet; or NULL */
    uint32_t next;
    uint32_t end;
    bool cut; /* it stops short of the last entry that is cheap enough */
} sunder_finder;

/* Over the entries below `level`, and without an index over at most `reach` of them. */
void sunder_finder_open(sunder_finder *finder, sunder_pool *pool, sunder_indexes *indexes,
                        uint32_t level, uint32_t reach);
/* Cheapest first. */
bool sunder_finder_next(sunder_finder *finder, sunder_pool *pool, uint32_t *entry);
