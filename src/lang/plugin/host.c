#include "lang/plugin/host.h"

#include <string.h>

#include "lang/builtin.h"
#include "lang/interpret.h"
#include "lang/plugin/opaque.h"
#include "lang/plugin/registry.h"

static sunder_machine *machine_of(sunder_host *host)
{
    return ((sunder_visit *)host)->machine;
}

/* A plug-in may ask for any amount, and must not make the count of steps wrap around. */
static size_t capped(size_t amount)
{
    return SUNDER_MIN(amount, (size_t)1 << 48);
}

static bool spend(sunder_host *host, size_t steps)
{
    return sunder_spend(machine_of(host), capped(steps));
}

static bool call(sunder_host *host, sunder_value function, const sunder_value *arguments,
                 uint32_t count, sunder_value *result)
{
    return sunder_call(machine_of(host), function, arguments, count, result);
}

static sunder_value *new_list(sunder_host *host, size_t length, sunder_value *value)
{
    return sunder_give_list(machine_of(host), value, capped(length));
}

static wchar_t *new_string(sunder_host *host, size_t length, sunder_value *value)
{
    return sunder_give_string(machine_of(host), value, capped(length));
}

static void *new_opaque(sunder_host *host, size_t size, sunder_value *value)
{
    if (!spend(host, 1 + size / sizeof(sunder_value)))
        return NULL;
    return memset(sunder_opaque_new(machine_of(host)->arena, size, value), 0, size);
}

const sunder_host sunder_host_functions = {spend, call, new_list, new_string, new_opaque};

bool sunder_run_import(const sunder_primitive *self, sunder_machine *machine,
                       const sunder_value *arguments, sunder_value *result)
{
    /* `result` may be one of the arguments, which a plug-in need not allow for. */
    sunder_value value = {0};
    if (!self->import->definition->forward(SUNDER_HOST(machine), arguments, &value))
        return false;
    *result = value;
    return true;
}
