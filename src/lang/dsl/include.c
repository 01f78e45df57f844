/* Finding a DSL's text by its name: for --dsl, and for (include name…). */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "lang/dsl/reader.h"
#include "lang/embedded.h"
#include "lang/plugin/registry.h"

enum {
    MAX_FILE_SIZE = 1 << 20,
    MAX_FILES = 64,
};

static const struct {
    const char *name;
    const char *text;
} embedded[] = {SUNDER_EMBEDDED_DSLS};

static const char *embedded_text(const char *name)
{
    for (size_t i = 0; i < SUNDER_LENGTH(embedded); i++)
        if (strcmp(name, embedded[i].name) == 0)
            return embedded[i].text;
    const sunder_loaded_plugin *plugin = sunder_plugin_find(name);
    return plugin ? plugin->dsl : NULL;
}

bool sunder_dsl_is_embedded(const char *name)
{
    return embedded_text(name) != NULL;
}

/* What is the same for all paths to one file. NULL if there is no such DSL. */
static const char *identify(sunder_dsl_reader *in, const char *name)
{
    if (sunder_dsl_is_embedded(name))
        return name;
    sunder_buffer text = {0};
    const char *identity = NULL;
    struct stat status;
    if (stat(name, &status) == 0) {
        sunder_buffer_format(&text, "%ju:%ju", (uintmax_t)status.st_dev, (uintmax_t)status.st_ino);
        identity = sunder_arena_string(&in->dsl->arena, text.items, text.count);
    } else {
        for (size_t i = 0; i < SUNDER_LENGTH(embedded); i++)
            sunder_buffer_format(&text, "%s%s", i ? ", " : "", embedded[i].name);
        sunder_fail(in->error, "unknown DSL '%s': it is not %s or a file", name, text.items);
    }
    free(text.items);
    return identity;
}

bool sunder_dsl_read_named(sunder_dsl_reader *in, const char *name_or_path)
{
    const char *text = embedded_text(name_or_path);
    sunder_buffer file = {0};
    const bool found = text || (identify(in, name_or_path) &&
                                sunder_read_text(name_or_path, MAX_FILE_SIZE, &file, in->error));
    const bool read = found && (sunder_dsl_read_text(in, name_or_path, text ? text : file.items) ||
                                (in->error->line > 0 && sunder_fail_in(in->error, name_or_path)));
    free(file.items);
    return read;
}

/* A path starts from the folder of the file that holds it, and is quoted if it has spaces. */
static const char *locate(sunder_dsl_reader *in, const char *word)
{
    const size_t quoted = *word == '"';
    const char *name =
        sunder_arena_string(&in->dsl->arena, word + quoted, strlen(word) - 2 * quoted);
    const char *slash = strrchr(in->file->name, '/');
    if (!slash || *name == '/' || sunder_dsl_is_embedded(name))
        return name;
    sunder_buffer path = {0};
    sunder_buffer_format(&path, "%.*s/%s", (int)(slash - in->file->name), in->file->name, name);
    return sunder_buffer_finish(&path, &in->dsl->arena);
}

bool sunder_dsl_read_inclusion(sunder_dsl_reader *in, const sunder_expression *item)
{
    const char *name = locate(in, item->atom);
    if (!in->reads_files && !sunder_dsl_is_embedded(name))
        return SUNDER_DSL_FAIL(in, item,
                               "a DSL that is given as text can include only built-in ones");
    const char *identity = identify(in, name);
    if (!identity) {
        const sunder_error cause = *in->error;
        return SUNDER_DSL_FAIL(in, item, "%s", cause.message);
    }
    for (const sunder_dsl_file *file = in->file; in->reads_files && file; file = file->includer) {
        const char *other = identify(in, file->name);
        if (other && strcmp(other, identity) == 0)
            return SUNDER_DSL_FAIL(in, item, "'%s' includes itself", file->name);
    }
    const uint32_t known = in->included.count;
    if (sunder_table_intern(&in->included, identity, strlen(identity)) < known)
        return true;
    if (known == MAX_FILES)
        return SUNDER_DSL_FAIL(in, item, "more than the limit of %d included DSLs", MAX_FILES);
    return sunder_dsl_read_named(in, name);
}
