#include "cli/plugins.h"

#include "lang/plugin/load.h"
#include "lang/plugin/registry.h"
#include "mpi/startup.h"

static bool load_given(const sunder_invocation *invocation, sunder_error *error)
{
    for (size_t i = 0; i < invocation->given.count; i++) {
        const sunder_given_option given = invocation->given.items[i];
        if (given.option->kind == SUNDER_OPTION_PLUGIN && !sunder_plugin_load(given.text, error))
            return false;
    }
    return true;
}

bool sunder_load_plugins(const sunder_invocation *invocation, sunder_world *world,
                         sunder_error *error)
{
    if (!sunder_world_all_succeed(world, load_given(invocation, error), error))
        return false;
    const uint64_t digests = sunder_plugins_digest();
    const bool same = sunder_world_broadcast(world, digests) == digests ||
                      sunder_fail(error, "its plug-ins are not those of rank 0; every rank needs "
                                         "a copy of the same files, and --plugin for each");
    return sunder_world_all_succeed(world, same, error);
}
