#include "table/sample.h"

#include <stdlib.h>

#include "base/table.h"
#include "table/pattern.h"

enum {
    /* A row with more characters would slow down every candidate. */
    LONGEST_ROW = 1024,
    /* Enough to know which patterns the examples cover. */
    EXAMPLES_SEEN = 1000
};

/* The rows whose inputs have the same patterns. */
typedef struct family {
    uint32_t rows;
    uint32_t candidates;
    bool exemplified;
} family;

typedef struct candidate {
    uint32_t keys[4]; /* the lower, the sooner */
    uint32_t family;
    uint32_t vacancy;
} candidate;

typedef struct sampler {
    const sunder_sheet *sheet;
    sunder_table patterns; /* numbers `families` */
    SUNDER_VECTOR(family) families;
    sunder_table lengths; /* that have been met in each family */
    SUNDER_VECTOR(candidate) candidates;
} sampler;

static uint32_t family_of(sampler *self, const sunder_value *inputs)
{
    uint64_t pattern = 0;
    for (uint32_t i = 0; i < self->sheet->input_count; i++)
        pattern = sunder_pattern_of(*inputs[i].string, pattern);
    const uint32_t number = sunder_table_intern(&self->patterns, &pattern, sizeof pattern);
    if (number == self->families.count)
        SUNDER_PUSH(&self->families, (family){0});
    return number;
}

/* Within a family, a row of a new length goes before the others: it exposes fixed positions. */
static void consider(sampler *self, uint32_t vacancy)
{
    const sunder_value *inputs = self->sheet->vacancies[vacancy].inputs;
    size_t length = 0;
    for (uint32_t i = 0; i < self->sheet->input_count; i++)
        length += inputs[i].string->length;
    if (length > LONGEST_ROW)
        return;
    const uint32_t number = family_of(self, inputs);
    family *kin = &self->families.items[number];
    const size_t key[] = {number, length};
    const uint32_t known = self->lengths.count;
    const bool repeated = sunder_table_intern(&self->lengths, key, sizeof key) < known;
    if (kin->rows++ < SUNDER_SAMPLE_SIZE || !repeated)
        SUNDER_PUSH(&self->candidates, (candidate){{repeated, kin->candidates++}, number, vacancy});
}

static int compare(const void *left, const void *right)
{
    const candidate *a = left;
    const candidate *b = right;
    for (size_t i = 0; i < SUNDER_LENGTH(a->keys); i++)
        if (a->keys[i] != b->keys[i])
            return a->keys[i] < b->keys[i] ? -1 : 1;
    return a->vacancy < b->vacancy ? -1 : 1;
}

static void rank(sampler *self)
{
    const family *commonest = self->families.items;
    for (size_t i = 0; i < self->families.count; i++)
        if (self->families.items[i].rows > commonest->rows)
            commonest = &self->families.items[i];
    for (size_t i = 0; i < self->candidates.count; i++) {
        candidate *each = &self->candidates.items[i];
        const family *kin = &self->families.items[each->family];
        each->keys[2] = kin == commonest ? 0 : 1 + kin->exemplified;
        each->keys[3] = kin->rows;
    }
    if (self->candidates.count > 0)
        qsort(self->candidates.items, self->candidates.count, sizeof(candidate), compare);
}

uint32_t sunder_sample_vacancies(const sunder_sheet *sheet, const sunder_example *examples,
                                 uint32_t example_count, sunder_example *sample)
{
    sampler self = {.sheet = sheet};
    for (uint32_t i = 0; i < SUNDER_MIN(example_count, EXAMPLES_SEEN); i++) {
        const uint32_t number = family_of(&self, examples[i].inputs);
        self.families.items[number].exemplified = true;
    }
    for (uint32_t i = 0; i < sheet->vacancy_count; i++)
        if (sheet->vacancies[i].inputs)
            consider(&self, i);
    rank(&self);
    const uint32_t count = (uint32_t)SUNDER_MIN(self.candidates.count, SUNDER_SAMPLE_SIZE);
    for (uint32_t i = 0; i < count; i++)
        sample[i] =
            (sunder_example){.inputs = sheet->vacancies[self.candidates.items[i].vacancy].inputs};
    sunder_table_release(&self.patterns);
    sunder_table_release(&self.lengths);
    free(self.families.items);
    free(self.candidates.items);
    return count;
}
