#include "base/spelling.h"

#include <string.h>
#include <strings.h>

bool sunder_resembles(const char *typed, const char *word)
{
    for (; *word && strncasecmp(typed, word, 1) == 0; word++)
        typed++;
    if (!*typed || !*word)
        return strlen(typed) + strlen(word) <= 1;
    return strcasecmp(typed + 1, word) == 0 || strcasecmp(typed, word + 1) == 0 ||
           strcasecmp(typed + 1, word + 1) == 0 ||
           (word[1] && typed[0] == word[1] && typed[1] == word[0] &&
            strcasecmp(typed + 2, word + 2) == 0);
}
