#include "search/lanes/screens.h"

#include <string.h>

sunder_screen *sunder_screen_find(const sunder_primitive *primitive)
{
    const sunder_named_screen *const families[] = {sunder_list_screens, sunder_string_screens};
    const char *operation = sunder_primitive_operation(primitive);
    for (size_t i = 0; i < SUNDER_LENGTH(families); i++)
        for (const sunder_named_screen *entry = families[i]; entry->operation; entry++)
            if (*entry->operation == *operation && strcmp(entry->operation, operation) == 0)
                return entry->screen;
    return NULL;
}
