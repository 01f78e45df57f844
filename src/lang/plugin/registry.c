#include "lang/plugin/registry.h"

#include <stdlib.h>
#include <string.h>

#include "lang/plugin/admit.h"

static const sunder_loaded_plugin *last;

const sunder_loaded_plugin *sunder_last_plugin(void)
{
    return last;
}

bool sunder_plugin_register(const sunder_plugin *plugin, uint64_t digest, sunder_error *error)
{
    if (!sunder_admit_name(plugin, error))
        return false;
    sunder_loaded_plugin *loaded = SUNDER_NEW(sunder_loaded_plugin, 1);
    *loaded = (sunder_loaded_plugin){.name = plugin->name, .digest = digest, .earlier = last};
    /* Listed while it is filled, since its primitives name its types. */
    last = loaded;
    if (sunder_admit_contents(loaded, plugin, error))
        return true;
    last = loaded->earlier;
    sunder_arena_release(&loaded->arena);
    free(loaded);
    return false;
}

uint64_t sunder_plugins_digest(void)
{
    uint64_t digests = 0;
    SUNDER_EACH_PLUGIN (plugin)
        digests += plugin->digest;
    return digests;
}

const sunder_loaded_plugin *sunder_plugin_find(const char *name)
{
    SUNDER_EACH_PLUGIN (plugin)
        if (strcmp(plugin->name, name) == 0)
            return plugin;
    return NULL;
}

const sunder_loaded_plugin *sunder_plugin_behind(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return sunder_plugin_behind(type->element);
    if (type->kind == SUNDER_TYPE_FUNCTION) {
        const sunder_loaded_plugin *plugin = sunder_plugin_behind(type->parameter);
        return plugin ? plugin : sunder_plugin_behind(type->result);
    }
    SUNDER_EACH_PLUGIN (plugin)
        for (uint32_t i = 0; i < plugin->type_count; i++)
            if (sunder_type_equal(&plugin->types[i], type))
                return plugin;
    return NULL;
}

const sunder_primitive *sunder_import_find(const char *name)
{
    SUNDER_EACH_PLUGIN (plugin)
        for (uint32_t i = 0; i < plugin->import_count; i++)
            if (strcmp(plugin->imports[i].primitive.name, name) == 0)
                return &plugin->imports[i].primitive;
    return NULL;
}

const sunder_type *sunder_opaque_type_find(const char *name, size_t length)
{
    SUNDER_EACH_PLUGIN (plugin)
        for (uint32_t i = 0; i < plugin->type_count; i++) {
            const char *known = plugin->types[i].opaque->name;
            if (strlen(known) == length && memcmp(known, name, length) == 0)
                return &plugin->types[i];
        }
    return NULL;
}

const sunder_type *sunder_opaque_type_at(uint32_t serial)
{
    SUNDER_EACH_PLUGIN (plugin)
        for (uint32_t i = 0; i < plugin->type_count; i++)
            if (plugin->types[i].serial == serial)
                return &plugin->types[i];
    return NULL;
}
