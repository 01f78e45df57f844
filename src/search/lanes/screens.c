#include "search/lanes/screens.h"

sunder_screen *sunder_screen_find(const sunder_primitive *primitive)
{
    const sunder_named_screen *const families[] = {sunder_list_screens, sunder_string_screens};
    for (size_t i = 0; i < SUNDER_LENGTH(families); i++)
        for (const sunder_named_screen *entry = families[i]; entry->operation; entry++)
            if (sunder_primitive_is(primitive, entry->operation))
                return entry->screen;
    return NULL;
}
