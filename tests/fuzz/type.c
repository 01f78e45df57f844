/* A type that is read prints as a text that reads as the same type. */
#include "harness.h"

void fuzz(const char *text, size_t size)
{
    (void)size;
    sunder_arena arena = {0};
    sunder_error error = {0};
    const sunder_type *type = sunder_type_parse(&arena, text, &error);
    if (explained(type, &error)) {
        const sunder_type *again =
            sunder_type_parse(&arena, sunder_type_text(&arena, type), &error);
        assert(again && sunder_type_equal(again, type));
    }
    sunder_arena_release(&arena);
}
