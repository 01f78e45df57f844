#include "lang/plugin/load.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#include "lang/plugin/registry.h"

#define ENTRY "sunder_plugin_entry"
#define NOT_SHARED "it is not a shared object; one is built with cc -shared -fPIC"

/* The system's loader crashes on a file that was only partly copied. */
static bool check_header(const ElfW(Ehdr) * header, size_t size, sunder_error *error)
{
    if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
        return sunder_fail(error, NOT_SHARED);
    return header->e_shoff + (size_t)header->e_shnum * header->e_shentsize <= size ||
           sunder_fail(error, "the file is cut short");
}

static bool inspect(int file, uint64_t *digest, sunder_error *error)
{
    struct stat status;
    if (fstat(file, &status) != 0 || !S_ISREG(status.st_mode) ||
        (size_t)status.st_size < sizeof(ElfW(Ehdr)))
        return sunder_fail(error, NOT_SHARED);
    const size_t size = (size_t)status.st_size;
    void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
    if (bytes == MAP_FAILED)
        return sunder_fail(error, "%s", strerror(errno));
    const bool whole = check_header(bytes, size, error);
    if (whole)
        *digest = XXH3_64bits(bytes, size);
    munmap(bytes, size);
    return whole;
}

static bool enter(void *library, uint64_t digest, sunder_error *error)
{
    const sunder_plugin *plugin = dlsym(library, ENTRY);
    if (!plugin)
        return sunder_fail(error, "it is not a plug-in: it does not export " ENTRY);
    if (plugin->version != SUNDER_PLUGIN_VERSION)
        return sunder_fail(error,
                           "it is for plug-in version %u, and this Sunder loads version %d; "
                           "build it again with this Sunder's plugin.h",
                           plugin->version, SUNDER_PLUGIN_VERSION);
    return sunder_plugin_register(plugin, digest, error);
}

static bool link_in(const char *path, uint64_t digest, sunder_error *error)
{
    SUNDER_EACH_PLUGIN (plugin)
        if (plugin->digest == digest)
            return true;
    /* Without a slash, dlopen would search the system's folders. */
    sunder_buffer exact = {0};
    sunder_buffer_format(&exact, "%s%s", strchr(path, '/') ? "" : "./", path);
    void *library = dlopen(exact.items, RTLD_NOW | RTLD_LOCAL);
    free(exact.items);
    if (!library)
        return sunder_fail(error, "cannot load it: %s", dlerror());
    const bool entered = enter(library, digest, error);
    if (!entered)
        dlclose(library);
    return entered;
}

bool sunder_plugin_load(const char *path, sunder_error *error)
{
    const int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0)
        return sunder_fail(error, "%s: %s", path, strerror(errno));
    uint64_t digest = 0;
    const bool usable = inspect(file, &digest, error);
    close(file);
    return (usable && link_in(path, digest, error)) || sunder_fail_in(error, path);
}
