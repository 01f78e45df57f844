#include "llm/prompt.h"

#include <stdlib.h>

#include "lang/expression.h"
#include "lang/text.h"
#include "task/mining/constants.h"

enum {
    MAX_LANGUAGE_BYTES = 64 << 10,
    MAX_EXAMPLE_BYTES = 8 << 10, /* together */
    MAX_EXAMPLES = 20,
};

static bool print_sygus(sunder_buffer *out, const sunder_task *task, sunder_arena *arena,
                        sunder_error *error)
{
    static const char *const shown[] = {"set-logic", "define-sort", "define-fun", "synth-fun"};
    sunder_expression all;
    if (!sunder_expression_read(arena, task->sygus.source, &all, error))
        return false;
    sunder_buffer_text(out, "Solve this SyGuS problem. The function's body must follow the "
                            "grammar in synth-fun, if it has one.\n\n");
    for (size_t i = 0; i < all.count; i++)
        for (size_t j = 0; j < SUNDER_LENGTH(shown); j++)
            if (sunder_expression_starts_with(&all.items[i], shown[j]))
                sunder_buffer_format(out, "%s\n", sunder_expression_text(arena, &all.items[i]));
    return true;
}

static void print_entry(sunder_buffer *out, const sunder_dsl_entry *entry)
{
    sunder_term_print(out, entry->term);
    sunder_buffer_text(out, " : ");
    sunder_type_print(out, entry->type);
    if (entry->term->kind == SUNDER_TERM_PRIMITIVE && entry->term->primitive->body) {
        sunder_buffer_text(out, "  ; of its own arguments var0, ...: ");
        sunder_term_print(out, entry->term->primitive->body);
    }
    sunder_buffer_text(out, "\n");
}

static void print_dsl(sunder_buffer *out, const sunder_task *task, const sunder_dsl *dsl,
                      sunder_arena *arena)
{
    dsl = sunder_dsl_with_constants(dsl, &task->examples, arena);
    sunder_buffer_text(out, "Write a program in a small typed language. A program is one "
                            "S-expression: an input, a constant, or a call (function argument "
                            "...). Where a function is expected, give one by name or with only "
                            "its first arguments");
    sunder_buffer_text(out, dsl->lambda_depth ? ", or write (lambda (x) body)." : ".");
    sunder_buffer_text(out, " Use only these functions and constants, where t0, t1, ... stand for "
                            "any type:\n\n");
    for (uint32_t i = 0; i < dsl->count; i++)
        print_entry(out, &dsl->entries[i]);
    const sunder_type *type = task->examples.type;
    sunder_buffer_text(out, "\nThe program's inputs:\n");
    for (uint32_t i = 0; i < sunder_type_arity(type); i++)
        sunder_buffer_format(out, "var%u : %s\n", i,
                             sunder_type_text(arena, sunder_type_parameter(type, i)));
    sunder_buffer_format(out, "Its result has type %s.\n",
                         sunder_type_text(arena, sunder_type_result(type)));
}

static void print_value(sunder_buffer *out, const sunder_task *task, const sunder_type *type,
                        sunder_value value)
{
    if (type->kind == SUNDER_TYPE_BITVECTOR)
        sunder_bitvector_print(out, type->width, value.bits);
    else if (type->kind == SUNDER_TYPE_STRING && task->sygus.source)
        sunder_string_print(out, *value.string, false);
    else
        sunder_value_print(out, type, value);
}

static void print_example(sunder_buffer *out, const sunder_task *task,
                          const sunder_example *example)
{
    const sunder_type *type = task->examples.type;
    for (uint32_t i = 0; i < sunder_type_arity(type); i++) {
        sunder_buffer_text(out, i ? ", " : "");
        print_value(out, task, sunder_type_parameter(type, i), example->inputs[i]);
    }
    sunder_buffer_text(out, " -> ");
    print_value(out, task, sunder_type_result(type), example->output);
    sunder_buffer_text(out, "\n");
}

/* Files often group their examples by case, so these are drawn from all over: one from each of
 * equal stretches, the first that fits. Returns how many. */
static size_t print_examples(sunder_buffer *out, const sunder_task *task)
{
    const size_t count = task->examples.count;
    const size_t wanted = SUNDER_MIN(count, MAX_EXAMPLES);
    const size_t limit = out->count + MAX_EXAMPLE_BYTES;
    size_t shown = 0;
    sunder_buffer line = {0};
    for (size_t stretch = 0; stretch < wanted; stretch++) {
        for (size_t i = stretch * count / wanted; i < (stretch + 1) * count / wanted; i++) {
            line.count = 0;
            print_example(&line, task, &task->examples.items[i]);
            if (out->count + line.count <= limit) {
                sunder_buffer_text(out, line.items);
                shown++;
                break;
            }
        }
    }
    free(line.items);
    return shown;
}

static void print_sketches(sunder_buffer *out, const sunder_sketches *sketches)
{
    if (sketches->count > 0)
        sunder_buffer_text(out, "\nIt must be one of these, with a term in place of each ?:\n");
    for (uint32_t i = 0; i < sketches->count; i++)
        sunder_buffer_format(out, "%s\n", sketches->items[i]);
}

static bool print_language(sunder_buffer *out, const sunder_task *task, const sunder_dsl *dsl,
                           sunder_error *error)
{
    const size_t start = out->count;
    sunder_arena arena = {0};
    bool printed = true;
    if (task->sygus.source)
        printed = print_sygus(out, task, &arena, error);
    else
        print_dsl(out, task, dsl, &arena);
    sunder_arena_release(&arena);
    print_sketches(out, &task->sketches);
    if (out->count - start > MAX_LANGUAGE_BYTES)
        return sunder_fail(error, "its grammar takes more than the %d KiB that a prompt allows",
                           MAX_LANGUAGE_BYTES >> 10);
    return printed;
}

bool sunder_prompt_print(sunder_buffer *out, const sunder_task *task, const sunder_dsl *dsl,
                         sunder_error *error)
{
    if (!print_language(out, task, dsl, error))
        return false;
    sunder_buffer_text(out, "\nIt must fit these examples, written as inputs -> output:\n");
    if (print_examples(out, task) == 0)
        return sunder_fail(error, "none of its examples fits in the %d KiB that a prompt allows",
                           MAX_EXAMPLE_BYTES >> 10);
    sunder_buffer_text(out, "\nFind a short, general rule. Give no explanation. Reply with only ");
    if (task->sygus.source)
        sunder_buffer_format(out, "the definition, in SMT-LIB syntax:\n(define-fun %s ...)\n",
                             task->sygus.heading);
    else
        sunder_buffer_text(out, "the S-expression.\n");
    return true;
}
