#include "lang/lists/sort.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    LONGEST_INSERTION_SORT = 48,
    DIGIT_BITS = 8,
    DIGITS = 1 << DIGIT_BITS,
};

static void sort_by_insertion(sunder_value *keys, sunder_value *riders, size_t length)
{
    for (size_t i = 1; i < length; i++) {
        const sunder_value key = keys[i];
        size_t place = i;
        for (; place > 0 && keys[place - 1].integer > key.integer; place--)
            keys[place] = keys[place - 1];
        keys[place] = key;
        if (riders) {
            const sunder_value rider = riders[i];
            memmove(&riders[place + 1], &riders[place], (i - place) * sizeof rider);
            riders[place] = rider;
        }
    }
}

/* Orders by one digit of each key's distance from the least. `spare` has room for both arrays. */
static void sort_by_digit(sunder_value *keys, sunder_value *riders, size_t length, uint64_t least,
                          int shift, sunder_value *spare)
{
    size_t starts[DIGITS + 1] = {0};
    for (size_t i = 0; i < length; i++)
        starts[((keys[i].bits - least) >> shift) % DIGITS + 1]++;
    for (size_t digit = 1; digit < DIGITS; digit++)
        starts[digit] += starts[digit - 1];
    for (size_t i = 0; i < length; i++) {
        const size_t place = starts[((keys[i].bits - least) >> shift) % DIGITS]++;
        spare[place] = keys[i];
        if (riders)
            spare[length + place] = riders[i];
    }
    memcpy(keys, spare, length * sizeof *keys);
    if (riders)
        memcpy(riders, spare + length, length * sizeof *riders);
}

static void sort_by_digits(sunder_value *keys, sunder_value *riders, size_t length)
{
    sunder_value least = keys[0];
    sunder_value greatest = keys[0];
    bool sorted = true;
    for (size_t i = 1; i < length; i++) {
        sorted &= keys[i].integer >= greatest.integer;
        least.integer = SUNDER_MIN(least.integer, keys[i].integer);
        greatest.integer = SUNDER_MAX(greatest.integer, keys[i].integer);
    }
    if (sorted)
        return;
    sunder_value *spare = sunder_reallocate(NULL, 2 * length, sizeof *spare);
    for (int shift = 0; shift < 64 && (greatest.bits - least.bits) >> shift; shift += DIGIT_BITS)
        sort_by_digit(keys, riders, length, least.bits, shift, spare);
    free(spare);
}

void sunder_sort(sunder_value *keys, sunder_value *riders, size_t length)
{
    if (length <= LONGEST_INSERTION_SORT)
        sort_by_insertion(keys, riders, length);
    else
        sort_by_digits(keys, riders, length);
}
