#include "guide/shipped.h"

#include <string.h>

#include "guide/shipped_models.h"

/* The assembler takes in megabytes at once, where the compiler would need minutes. */
#define EMBED(name)                                                                       \
    __asm__(".pushsection .rodata\n.balign 64\n" #name "_start:\n"                        \
            ".incbin \"" SUNDER_MODEL_FOLDER "/" #name ".safetensors\"\n" #name "_end:\n" \
            ".popsection");                                                               \
    extern const char name##_start[] __attribute__((visibility("hidden")));               \
    extern const char name##_end[] __attribute__((visibility("hidden")));
SUNDER_EACH_SHIPPED_MODEL(EMBED)
_Static_assert(sizeof SUNDER_MODEL_DIGESTS > 0, "a changed model must change what is compiled");

#define ENTRY(name) {#name, {name##_start, name##_end}},
static const struct {
    const char *name;
    sunder_cursor bytes;
} shipped[] = {SUNDER_EACH_SHIPPED_MODEL(ENTRY)};

bool sunder_shipped_model(const char *name, sunder_cursor *bytes)
{
    for (size_t i = 0; i < SUNDER_LENGTH(shipped); i++) {
        if (strcmp(shipped[i].name, name) == 0) {
            *bytes = shipped[i].bytes;
            return true;
        }
    }
    return false;
}
