/* Hashing strings a vector of characters at a time. Each character is multiplied by a key for its
 * example and one for its place, so the examples add up before anything crosses the vector. */
#include "base/random.h"
#include "search/lanes/boxed.h"

enum {
    CHUNK = 16
};

#define EACH_PLACE(i, count) _Pragma("omp simd") for (int i = 0; i < (count); i++)

/* Reads the first `count` characters only, or a chunk of them. */
INLINE void add_chunk(uint64_t *restrict sums, const wchar_t *characters, size_t count,
                      uint64_t key)
{
    const int present = (int)SUNDER_MIN(count, CHUNK);
#ifdef __AVX2__
    /* A masked load spares the branch on the length, which would be mispredicted. */
    uint32_t chunk[CHUNK];
    EACH_PLACE (i, CHUNK)
        chunk[i] = i < present ? (uint32_t)characters[i] : 0;
    EACH_PLACE (i, CHUNK)
        sums[i] += chunk[i] * key;
#else
    for (int i = 0; i < present; i++)
        sums[i] += (uint32_t)characters[i] * key;
#endif
}

INLINE uint64_t hash_lane(sunder_rows block, const uint64_t *keys, const uint64_t *place_keys,
                          uint32_t lane)
{
    const boxes *columns = block.start;
    uint64_t sums[CHUNK] = {0};
    uint64_t hash = 0;
    for (uint32_t c = 0; c < block.count; c++) {
        if (!is_defined(&columns[c], lane))
            continue;
        const sunder_string string = *columns[c].values[lane].string;
        uint64_t key = keys[c];
        hash += key * (string.length + 1);
        add_chunk(sums, string.characters, string.length, key);
        for (size_t done = CHUNK; done < string.length; done += CHUNK) {
            key = sunder_scramble(key);
            add_chunk(sums, string.characters + done, string.length - done, key);
        }
    }
    for (int i = 0; i < CHUNK; i++)
        hash += sums[i] * place_keys[i];
    return hash;
}

void IN_THIS_BUILD(hash_strings)(sunder_rows block, const uint64_t *keys, sunder_mask lanes,
                                 uint64_t *hashes)
{
    uint64_t place_keys[CHUNK];
    EACH_PLACE (i, CHUNK)
        place_keys[i] = sunder_scramble((uint64_t)i + 1);
    SUNDER_EACH_LANE_IN (lane, lanes)
        hashes[lane] = hash_lane(block, keys, place_keys, lane);
}
