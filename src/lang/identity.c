#include "lang/identity.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <xxhash.h>

/* As text, since the packed form of a type from a plug-in depends on the process. */
static void describe(sunder_buffer *out, const sunder_term *term)
{
    sunder_buffer_format(out, "(%d ", term->kind);
    if (term->kind == SUNDER_TERM_LITERAL) {
        sunder_value_print(out, term->literal.type, term->literal.value);
    } else if (term->kind == SUNDER_TERM_PRIMITIVE) {
        const sunder_primitive *primitive = term->primitive;
        sunder_buffer_format(out, "%s %s", primitive->name, sunder_primitive_operation(primitive));
        if (primitive->body)
            describe(out, primitive->body);
    } else {
        sunder_buffer_format(out, "%u", term->index);
        for (uint32_t i = 0; i < term->count; i++)
            describe(out, term->children[i]);
    }
    sunder_buffer_text(out, ")");
}

sunder_dsl_hash sunder_dsl_identity(const sunder_dsl *dsl)
{
    uint64_t sum = 0;
    sunder_buffer text = {0};
    for (uint32_t i = 0; i < dsl->count; i++) {
        text.count = 0;
        describe(&text, dsl->entries[i].term);
        sunder_type_print(&text, dsl->entries[i].type);
        sum += XXH3_64bits(text.items, text.count);
    }
    free(text.items);
    sunder_dsl_hash identity;
    snprintf(identity.text, sizeof identity.text, "%016" PRIx64, sum);
    return identity;
}
