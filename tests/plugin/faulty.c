/* A plug-in that the build breaks in one way or another. */
#include <sunder/plugin.h>

#if defined(FAULT_version)
const sunder_plugin sunder_plugin_entry = {.version = SUNDER_PLUGIN_VERSION + 1, .name = "later"};
#elif defined(FAULT_entry)
const sunder_plugin misnamed_entry = {.version = SUNDER_PLUGIN_VERSION, .name = "misnamed"};
#else
sunder_plugin_forward never_written;
static const sunder_plugin_primitive primitives[] = {{"lost", "int", .forward = never_written},
                                                     {0}};
const sunder_plugin sunder_plugin_entry = {SUNDER_PLUGIN_VERSION, "unlinked", NULL, primitives};
#endif
