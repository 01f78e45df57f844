#include "lang/plugin/admit.h"

#include <ctype.h>
#include <string.h>

#include "base/names.h"
#include "lang/dsl.h"
#include "lang/plugin/host.h"
#include "lang/reserved.h"

/* Sets of kinds of type. */
#define KIND(name) (1U << SUNDER_TYPE_##name)
#define NUMBERS (KIND(INT) | KIND(BOOL))
#define PLAIN_DATA (NUMBERS | KIND(STRING) | KIND(LIST))

static unsigned kinds_in(const sunder_type *type)
{
    unsigned kinds = 1U << type->kind;
    if (type->kind == SUNDER_TYPE_LIST)
        kinds |= kinds_in(type->element);
    if (type->kind == SUNDER_TYPE_FUNCTION)
        kinds |= kinds_in(type->parameter) | kinds_in(type->result);
    return kinds;
}

static unsigned kinds_taken_and_given(const sunder_type *type)
{
    unsigned kinds = 0;
    for (; type->kind == SUNDER_TYPE_FUNCTION; type = type->result)
        kinds |= kinds_in(type->parameter);
    return kinds | kinds_in(type);
}

static bool check_identifier(const char *name, sunder_error *error)
{
    return (isalpha((unsigned char)*name) && !name[sunder_type_name_length(name)]) ||
           sunder_fail(error, "its name must be a letter and then letters, digits or _");
}

/* Puts `what 'name': ` before the message. */
static bool fail_within(sunder_error *error, const char *what, const char *name)
{
    const sunder_error cause = *error;
    return sunder_fail(error, "%s '%.60s': %s", what, name, cause.message);
}

static const sunder_type *parse_type(sunder_arena *arena, const char *text, sunder_error *error)
{
    sunder_error cause;
    const sunder_type *type = sunder_type_parse(arena, text, &cause);
    if (!type)
        sunder_fail(error, "in \"%.200s\", at character %d: %s", text, cause.column, cause.message);
    return type;
}

bool sunder_admit_name(const sunder_plugin *plugin, sunder_error *error)
{
    if (!plugin->name)
        return sunder_fail(error, "the plug-in has no name");
    const bool admitted = check_identifier(plugin->name, error) &&
                          (!sunder_dsl_is_embedded(plugin->name) ||
                           sunder_fail(error, "another plug-in, or a built-in DSL, has that name"));
    return admitted || fail_within(error, "plug-in", plugin->name);
}

static bool admit_type(sunder_loaded_plugin *loaded, const sunder_plugin_type *given,
                       sunder_error *error)
{
    static const char *const constructors[] = {"list", "bitvector", NULL};
    if (!check_identifier(given->name, error))
        return false;
    if (sunder_is_among(given->name, constructors) ||
        sunder_type_parse(&loaded->arena, given->name, error))
        return sunder_fail(error, "there is already a type of that name");
    if (!given->form || !given->read || !given->write)
        return sunder_fail(error, "it needs `form`, `read` and `write`");
    if (!given->equal != !given->hash)
        return sunder_fail(error, "it needs both `equal` and `hash`, or neither");
    const sunder_type *form = parse_type(&loaded->arena, given->form, error);
    if (!form)
        return false;
    if (kinds_in(form) & ~PLAIN_DATA)
        return sunder_fail(error, "its form must be made of int, bool, string and list");
    uint32_t serial = 0;
    SUNDER_EACH_PLUGIN (plugin)
        serial += plugin->type_count;
    loaded->types[loaded->type_count++] =
        (sunder_type){.kind = SUNDER_TYPE_OPAQUE, .serial = serial, .opaque = given, .form = form};
    return true;
}

static bool check_primitive_name(const char *name, sunder_error *error)
{
    size_t length = 0;
    while (isgraph((unsigned char)name[length]) && !strchr("()\";|#", name[length]))
        length++;
    if (length == 0 || name[length])
        return sunder_fail(error, "its name must be ASCII, without spaces or any of ()\";|#");
    if (sunder_primitive_find(name))
        return sunder_fail(error, "%s has that name",
                           sunder_import_find(name) ? "a plug-in's primitive already"
                                                    : "a built-in primitive");
    return !sunder_is_reserved(name) ||
           sunder_fail(error, "that name means something else in programs or DSL files");
}

static bool check_extras(const sunder_plugin_primitive *given, const sunder_type *type,
                         sunder_error *error)
{
    const uint32_t arity = sunder_type_arity(type);
    const unsigned kinds = kinds_taken_and_given(type);
    if (given->commutative &&
        (arity != 2 || !sunder_type_equal(type->parameter, sunder_type_parameter(type, 1))))
        return sunder_fail(error, "to be commutative, it must take two arguments of one type");
    if (given->slice && (kinds & ~NUMBERS))
        return sunder_fail(error, "a slice kernel takes and gives only int and bool");
    for (uint32_t i = 0; i < SUNDER_MAX_ARITY; i++) {
        if (given->inverses[i] && i >= arity)
            return sunder_fail(error, "it has inverses[%u], but no such argument", i);
        if (given->inverses[i] && (kinds & (KIND(FUNCTION) | KIND(VARIABLE))))
            return sunder_fail(error, "an inverse needs a type without functions or variables");
    }
    return true;
}

static bool admit_primitive(sunder_loaded_plugin *loaded, const sunder_plugin_primitive *given,
                            sunder_error *error)
{
    if (!check_primitive_name(given->name, error))
        return false;
    if (!given->type || !given->forward)
        return sunder_fail(error, "it needs `type` and `forward`");
    const sunder_type *type = parse_type(&loaded->arena, given->type, error);
    if (!type)
        return false;
    if (sunder_type_arity(type) > SUNDER_MAX_ARITY)
        return sunder_fail(error, "it takes more than the limit of %d arguments", SUNDER_MAX_ARITY);
    if (!check_extras(given, type, error))
        return false;
    sunder_import *import = &loaded->imports[loaded->import_count++];
    *import = (sunder_import){{.name = given->name,
                               .type = sunder_type_text(&loaded->arena, type),
                               .apply = sunder_run_import,
                               .arity = sunder_type_arity(type),
                               .commutative = given->commutative,
                               .import = import},
                              type,
                              given};
    return true;
}

static const char *dsl_of(sunder_loaded_plugin *loaded)
{
    sunder_buffer text = {0};
    sunder_buffer_text(&text, "(primitives");
    for (uint32_t i = 0; i < loaded->import_count; i++)
        sunder_buffer_format(&text, " %s", loaded->imports[i].primitive.name);
    sunder_buffer_text(&text, ")");
    return sunder_buffer_finish(&text, &loaded->arena);
}

bool sunder_admit_contents(sunder_loaded_plugin *loaded, const sunder_plugin *plugin,
                           sunder_error *error)
{
    size_t types = 0;
    while (plugin->types && plugin->types[types].name)
        types++;
    loaded->types = SUNDER_ARENA_NEW(&loaded->arena, sunder_type, types);
    for (size_t i = 0; i < types; i++)
        if (!admit_type(loaded, &plugin->types[i], error))
            return fail_within(error, "type", plugin->types[i].name);

    size_t primitives = 0;
    while (plugin->primitives && plugin->primitives[primitives].name)
        primitives++;
    loaded->imports = SUNDER_ARENA_NEW(&loaded->arena, sunder_import, primitives);
    for (size_t i = 0; i < primitives; i++)
        if (!admit_primitive(loaded, &plugin->primitives[i], error))
            return fail_within(error, "primitive", plugin->primitives[i].name);
    loaded->dsl = dsl_of(loaded);
    return true;
}
