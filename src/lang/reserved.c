#include "lang/reserved.h"

#include <string.h>

#include "base/names.h"
#include "lang/dsl/reader.h"

/* Whether it is the prefix and a number. */
static bool is_numbered(const char *name, const char *prefix)
{
    const size_t length = strlen(prefix);
    return sunder_starts_with(name, prefix) && name[length] &&
           !name[length + strspn(name + length, "0123456789")];
}

bool sunder_is_reserved(const char *name)
{
    return !sunder_is_name(&(sunder_expression){.atom = name}) || is_numbered(name, "var") ||
           is_numbered(name, "x") || sunder_dsl_class_weight(&(sunder_dsl){0}, name);
}
