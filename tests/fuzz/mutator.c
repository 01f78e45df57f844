/* Changing bytes at random seldom gets past the syntax. So half of the mutations keep it: they put
 * a word, a string or a bracketed group in the place of another, or beside it. */
#include "base/random.h"
#include "harness.h"

#define SEPARATORS " \t\r\n,:"
#define OPENERS "([{"
#define CLOSERS ")]}"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed);

typedef struct span {
    size_t start;
    size_t end;
} span;

static bool is_among(uint8_t byte, const char *set)
{
    return byte && strchr(set, byte);
}

static bool is_in_word(uint8_t byte)
{
    return !is_among(byte, SEPARATORS OPENERS CLOSERS "\"");
}

/* A group or a word. It leaves out the quotes of a string, so that numbers in strings change too.
 */
static span choose(const uint8_t *bytes, size_t size, sunder_random *random)
{
    size_t start = sunder_random_below(random, size);
    while (start > 0 && !is_among(bytes[start], OPENERS) &&
           !(is_in_word(bytes[start]) && !is_in_word(bytes[start - 1])))
        start--;
    size_t end = start + 1;
    if (is_in_word(bytes[start]))
        while (end < size && is_in_word(bytes[end]))
            end++;
    else
        for (int depth = 1; depth > 0 && end < size; end++)
            depth += is_among(bytes[end], OPENERS) - is_among(bytes[end], CLOSERS);
    return (span){start, end};
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t *bytes, size_t size, const uint8_t *donor,
                                 size_t donor_size, uint8_t *out, size_t room, unsigned seed)
{
    if (size == 0 || donor_size == 0)
        return 0;
    sunder_random random = sunder_random_stream(seed, 0);
    const span place = choose(bytes, size, &random);
    const span graft = choose(donor, donor_size, &random);
    const bool beside = sunder_random_percent(&random, 25);
    const size_t rest = beside ? place.start : place.end;
    sunder_buffer text = {0};
    sunder_buffer_add(&text, bytes, place.start);
    sunder_buffer_add(&text, donor + graft.start, graft.end - graft.start);
    if (beside)
        sunder_buffer_text(&text, memchr(bytes, ',', size) ? "," : " ");
    sunder_buffer_add(&text, bytes + rest, size - rest);
    size = SUNDER_MIN(text.count, room);
    memcpy(out, text.items, size);
    free(text.items);
    return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed)
{
    static const uint8_t extremes[] = "0 1 -1 63 64 65 255 65536 2147483647 4294967295 4294967296 "
                                      "9223372036854775807 -9223372036854775808 1e308 1e-320 0.5 "
                                      "18446744073709551615 () [] {} null true ?";
    if (seed % 2)
        return LLVMFuzzerMutate(bytes, size, room);
    if (seed % 8 == 0)
        return LLVMFuzzerCustomCrossOver(bytes, size, extremes, sizeof extremes - 1, bytes, room,
                                         seed);
    return LLVMFuzzerCustomCrossOver(bytes, size, bytes, size, bytes, room, seed);
}
