/* The plug-ins of this process, with their types and primitives.
 *
 * This is the library's only global state, as a loaded shared object is global too. It only grows,
 * and what it holds never changes or moves. Load plug-ins while no other thread uses the library.
 */
#pragma once

#include "lang/primitive.h"

typedef struct sunder_import {
    sunder_primitive primitive;
    const sunder_type *type;
    const sunder_plugin_primitive *definition;
} sunder_import;

typedef struct sunder_loaded_plugin {
    const char *name;
    uint64_t digest; /* of its file */
    const char *dsl; /* the text of a DSL of all its primitives */
    sunder_type *types;
    uint32_t type_count;
    sunder_import *imports;
    uint32_t import_count;
    const struct sunder_loaded_plugin *earlier;
    sunder_arena arena;
} sunder_loaded_plugin;

#define SUNDER_EACH_PLUGIN(plugin)                                          \
    for (const sunder_loaded_plugin *plugin = sunder_last_plugin(); plugin; \
         plugin = plugin->earlier)

const sunder_loaded_plugin *sunder_last_plugin(void);
/* Of them all, in whatever order they came. */
uint64_t sunder_plugins_digest(void);

/* Adds all that a plug-in of this version defines, or else nothing. Borrows the plug-in for good.
 */
bool sunder_plugin_register(const sunder_plugin *plugin, uint64_t digest, sunder_error *error);

/* Each returns NULL if there is none. */
const sunder_loaded_plugin *sunder_plugin_find(const char *name);
/* The plug-in of the first opaque type in `type`. */
const sunder_loaded_plugin *sunder_plugin_behind(const sunder_type *type);
const sunder_primitive *sunder_import_find(const char *name);
const sunder_type *sunder_opaque_type_find(const char *name, size_t length);
const sunder_type *sunder_opaque_type_at(uint32_t serial);
