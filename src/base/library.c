#include "base/library.h"

#include <dlfcn.h>

static void *noting_failure(sunder_library *library, void *found)
{
    if (!found && !*library->failure.message)
        sunder_fail(&library->failure, "%s: %s", library->need, dlerror());
    return found;
}

void sunder_library_open(sunder_library *library)
{
    library->handle = noting_failure(library, dlopen(library->file, RTLD_LAZY | RTLD_LOCAL));
}

void *sunder_library_find(sunder_library *library, const char *function)
{
    return library->handle ? noting_failure(library, dlsym(library->handle, function)) : NULL;
}

bool sunder_library_check(const sunder_library *library, sunder_error *error)
{
    if (!*library->failure.message)
        return true;
    *error = library->failure;
    return false;
}
