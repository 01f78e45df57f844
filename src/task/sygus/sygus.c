/* The commands of a file. */
#include "task/sygus/sygus.h"

#include <string.h>

#include "base/allowance.h"
#include "task/sygus/constraints.h"
#include "task/sygus/productions.h"
#include "task/sygus/terms.h"

bool sunder_looks_like_sygus(const char *text)
{
    const char first = text[strspn(text, " \t\r\n")];
    return first == '(' || first == ';';
}

bool sunder_sygus_fits(const char *text, size_t length, sunder_error *error)
{
    static const sunder_tariff expressions = {['('] = 64, [' '] = 48};
    if (length > SUNDER_MAX_SYGUS_SIZE)
        return sunder_fail(error, "a SyGuS file may take at most %d MiB",
                           SUNDER_MAX_SYGUS_SIZE >> 20);
    return sunder_can_afford(text, length, expressions, error);
}

static bool set_logic(sunder_script *script, const sunder_expression *command)
{
    script->logic = command->items[1].atom;
    return true;
}

static bool define_sort(sunder_script *script, const sunder_expression *command)
{
    sunder_symbol alias = {.kind = SUNDER_SYMBOL_SORT};
    return sunder_script_sort(script, &command->items[command->count - 1], &alias.meaning.type) &&
           sunder_script_declare(script, &script->sorts, &command->items[1], alias);
}

/* Files of examples often declare variables that they never use. */
static bool declare_variable(sunder_script *script, const sunder_expression *command)
{
    return sunder_script_declare(script, &script->functions, &command->items[1],
                                 (sunder_symbol){.kind = SUNDER_SYMBOL_VARIABLE});
}

/* The grammar is read last, since its constants may come from the examples. */
static bool declare_goal(sunder_script *script, const sunder_expression *command)
{
    if (script->goal)
        return SUNDER_REFUSE(script, command, "a second synth-fun is not supported");
    script->goal = command;
    return sunder_script_signature(script, command, SUNDER_MAX_INPUTS, &script->signature) &&
           sunder_script_declare(script, &script->functions, &command->items[1],
                                 (sunder_symbol){.kind = SUNDER_SYMBOL_GOAL});
}

static const struct {
    const char *name;
    size_t fewest; /* operands */
    size_t most;
    const char *operands;
    bool (*run)(sunder_script *script, const sunder_expression *command); /* NULL: no effect */
} commands[] = {
    {"constraint", 1, 1, " formula", sunder_script_constrain},
    {"synth-fun", 3, 5, " name (parameters) sort grammar", declare_goal},
    {"define-fun", 4, 4, " name (parameters) sort term", sunder_script_define},
    {"define-sort", 2, 3, " name sort", define_sort},
    {"declare-var", 2, 2, " name sort", declare_variable},
    {"set-logic", 1, 1, " logic", set_logic},
    {"set-info", 1, 2, " :keyword value", NULL},
    {"set-option", 1, 2, " :keyword value", NULL},
    {"set-options", 1, 1, " (options)", NULL},
    {"set-feature", 2, 2, " :keyword value", NULL},
    {"check-synth", 0, 0, "", NULL},
    {"exit", 0, 0, "", NULL},
};

static bool run_command(sunder_script *script, const sunder_expression *command, bool checked)
{
    if (command->count == 0 || !command->items->atom)
        return SUNDER_REFUSE(
            script, command,
            "expected a command, such as (synth-fun ...); a comment starts with ';'");
    const char *name = command->items->atom;
    for (size_t i = 0; i < SUNDER_LENGTH(commands); i++) {
        if (strcmp(name, commands[i].name) != 0)
            continue;
        if (command->count - 1 < commands[i].fewest || command->count - 1 > commands[i].most)
            return SUNDER_REFUSE(script, command, "expected (%s%s)", name, commands[i].operands);
        if (commands[i].run && checked)
            return SUNDER_REFUSE(script, command, "%s after check-synth is not supported", name);
        return !commands[i].run || commands[i].run(script, command);
    }
    return SUNDER_REFUSE(script, command, "the command %s is not supported", name);
}

static bool run_commands(sunder_script *script, const sunder_expression *all)
{
    bool checked = false;
    for (size_t i = 0; i < all->count; i++) {
        if (!run_command(script, &all->items[i], checked))
            return false;
        checked |= sunder_expression_starts_with(&all->items[i], "check-synth");
    }
    if (!script->goal)
        return SUNDER_REFUSE(script, all, "there is no task in it: it has no synth-fun");
    if (script->examples.count == 0)
        return SUNDER_REFUSE(script, script->goal, "no constraint gives an example of %s",
                             script->goal->items[1].atom);
    return checked || SUNDER_REFUSE(script, &all->items[all->count - 1],
                                    "no (check-synth) follows; is the file cut short?");
}

/* The name, parameters and sort, as the file spells them. */
static const char *heading_of(const sunder_expression *goal, sunder_arena *arena)
{
    sunder_buffer text = {0};
    for (size_t i = 1; i <= 3; i++) {
        sunder_buffer_text(&text, i > 1 ? " " : "");
        sunder_expression_print(&text, &goal->items[i]);
    }
    return sunder_buffer_finish(&text, arena);
}

static bool read_task(sunder_script *script, const char *name)
{
    sunder_task *task = script->task;
    sunder_arena *arena = &task->arena;
    const char *text = script->text;
    const size_t length = strlen(text);
    if (!sunder_sygus_fits(text, length, script->error))
        return false;
    sunder_expression all;
    if (!sunder_expression_read(&script->arena, text, &all, script->error) ||
        !run_commands(script, &all))
        return false;
    task->examples.type = task->tests.type = sunder_type_copy(arena, script->signature.type);
    task->examples.count = (uint32_t)script->examples.count;
    task->examples.items = sunder_arena_copy(arena, script->examples.items,
                                             script->examples.count * sizeof(sunder_example));
    if (!sunder_script_grammar(script))
        return false;
    task->sygus.source = sunder_arena_string(arena, text, length);
    task->sygus.heading = heading_of(script->goal, arena);
    sunder_task_identify(task);
    task->name = sunder_arena_string(arena, name, strlen(name));
    return true;
}

sunder_task *sunder_sygus_parse(const char *text, const char *name, sunder_error *error)
{
    return sunder_sygus_parse_hinted(text, name, (sunder_expression){0}, error);
}

sunder_task *sunder_sygus_parse_hinted(const char *text, const char *name, sunder_expression hints,
                                       sunder_error *error)
{
    sunder_script script = {
        .text = text, .hints = hints, .task = SUNDER_NEW(sunder_task, 1), .error = error};
    const bool read = read_task(&script, name);
    sunder_script_release(&script);
    if (read)
        return script.task;
    sunder_task_free(script.task);
    return NULL;
}
