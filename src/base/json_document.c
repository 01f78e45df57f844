#include "base/json_document.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>

#include "base/allowance.h"
#include "base/file.h"
#include "base/names.h"

/* One that is never closed ends with its line. */
static const char *end_of_string(const char *quote)
{
    const char *next = quote + 1;
    for (; *next && *next != '"' && *next != '\n'; next++)
        next += next[0] == '\\' && next[1] && next[1] != '\n';
    return next + (*next == '"');
}

static const char *skip_punctuation(const char *next)
{
    while (*next == ',' || *next == ':' || *next == ']' || *next == '}' ||
           (*next > 0 && *next <= ' '))
        next++;
    return next;
}

/* cJSON lets a string run over a line break, and cuts it short at a \u that is 0 or no number. */
static bool skip_string(const char **next)
{
    const char *quote = *next;
    const char *end = end_of_string(quote);
    for (const char *byte = quote + 1; byte < end; byte++) {
        if (*byte == '"') {
            *next = end;
            return true;
        }
        if (*byte != '\\')
            continue;
        if (*++byte == 'u' &&
            (strspn(byte + 1, "0123456789abcdefABCDEF") < 4 || sunder_starts_with(byte, "u0000"))) {
            *next = byte - 1;
            return false;
        }
    }
    *next = end;
    return false;
}

/* Walks the tree and its text together. On failure `next` is at the fault. */
static bool locate(const char *text, const char **next, cJSON *node)
{
    *next = skip_punctuation(*next);
    if (node->string) {
        if (!skip_string(next))
            return false;
        *next = skip_punctuation(*next);
    }
    node->valueint = (int)(*next - text);
    if (cJSON_IsString(node))
        return skip_string(next);
    if (!cJSON_IsArray(node) && !cJSON_IsObject(node)) {
        while (isalnum((unsigned char)**next) || **next == '-' || **next == '+' || **next == '.')
            ++*next;
        return true;
    }
    ++*next;
    for (cJSON *child = node->child; child; child = child->next)
        if (!locate(text, next, child))
            return false;
    return true;
}

bool sunder_document_fits(const char *text, size_t length, sunder_error *error)
{
    static const sunder_tariff nodes = {[','] = 80, ['['] = 80, [':'] = 80};
    if (length > SUNDER_MAX_DOCUMENT_SIZE)
        return sunder_fail(error, "one task or value may take at most %d MiB",
                           SUNDER_MAX_DOCUMENT_SIZE >> 20);
    return sunder_can_afford(text, length, nodes, error);
}

sunder_document sunder_document_scan(const char *text, size_t length)
{
    sunder_document document = {.text = text, .end = text};
    if (*text == '\xef') /* cJSON would skip a byte-order mark here, and `locate` would not */
        return document;
    /* With the NUL, so that an error at the very end is reported there and not a byte before. */
    length = SUNDER_MIN(length, SUNDER_MAX_DOCUMENT_SIZE) + 1;
    errno = 0;
    document.root = cJSON_ParseWithLengthOpts(text, length, &document.end, false);
    document.out_of_memory = !document.root && errno == ENOMEM;
    if (!document.root)
        return document;
    /* cJSON takes a NUL for a space, where `locate` would lose its place. */
    const char *nul = memchr(text, '\0', (size_t)(document.end - text));
    const char *next = nul ? nul : text;
    if (nul || !locate(text, &next, document.root)) {
        cJSON_Delete(document.root);
        document = (sunder_document){.text = text, .end = next};
    }
    return document;
}

/* The last byte before `place` that is not a space, if there is one. */
static const char *preceding(const char *text, const char *place)
{
    while (place > text && isspace((unsigned char)*--place))
        continue;
    return place;
}

/* The mistake that `place` shows, or NULL. */
static const char *recognise(const char *text, const char *place)
{
    static const char *const mistakes[][2] = {
        {"'", "strings and keys take straight double quotes"},
        {"“", "strings and keys take straight double quotes"},
        {"True", "write true in lower case"},
        {"False", "write false in lower case"},
        {"None", "None is not a value"},
        {"NaN", "it has no NaN"},
        {"Infinity", "it has no Infinity"},
        {"-Infinity", "it has no Infinity"},
        {"/", "it has no comments"},
        {"#", "it has no comments"},
        {"```", "remove the code fence"},
        {"\\u0000", "this escape is a NUL, which a string may not hold"},
        {"\\ud", "this escape is half of a surrogate pair"},
        {"\\uD", "this escape is half of a surrogate pair"},
        {"\\", "this escape is not allowed in a string; a backslash is written \\\\"},
        {"\xc2\xa0", "this is a no-break space"},
        {SUNDER_BYTE_ORDER_MARK, "this is a byte-order mark, which editors do not show"},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(mistakes); i++)
        if (sunder_starts_with(place, mistakes[i][0]))
            return mistakes[i][1];
    if ((*place == ']' || *place == '}') && *preceding(text, place) == ',')
        return "a comma comes before the closing bracket";
    if (place > text && isdigit((unsigned char)*place) && isdigit((unsigned char)place[-1]))
        return "this number has far too many digits";
    if (place > text && *place == '[' && *preceding(text, place) == '[')
        return "it nests too deeply";
    return NULL;
}

static const char *diagnose(const char *text, const char *place, const char *limit)
{
    const char *mistake = place < limit ? recognise(text, place) : NULL;
    /* Where a key is due, cJSON reports the fault a byte late. */
    if (!mistake && place > text && place <= limit && strchr("{,", *preceding(text, place - 1)))
        mistake = recognise(text, place - 1);
    if (mistake)
        return mistake;
    if (limit == text)
        return "it is empty";
    if (place >= limit)
        return "it ends early; look for a missing quote or bracket";
    return "look for a missing or extra comma, quote or bracket";
}

bool sunder_document_fail(const sunder_document *document, const char *limit, sunder_error *error)
{
    const char *text = document->text;
    while (limit > text && isspace((unsigned char)limit[-1]))
        limit--;
    if (document->out_of_memory)
        return sunder_fail_at(error, text, text,
                              "the system refused the memory to read this; raise ulimit -v");
    return sunder_fail_at(error, text, SUNDER_MIN(document->end, limit), "not valid JSON: %s",
                          diagnose(text, document->end, limit));
}

bool sunder_document_parse(const char *text, sunder_document *document, sunder_error *error)
{
    const size_t length = strlen(text);
    if (!sunder_document_fits(text, length, error))
        return false;
    *document = sunder_document_scan(text, length);
    if (!document->root)
        return sunder_document_fail(document, text + length, error);
    const char *rest = document->end + strspn(document->end, SUNDER_JSON_SPACE);
    if (*rest == '\0')
        return true;
    cJSON_Delete(document->root);
    return sunder_fail_at(error, text, rest, "not valid JSON: text after the value");
}

bool sunder_json_equal(const cJSON *a, const cJSON *b)
{
    if (!a || !b)
        return a == b;
    char *texts[] = {cJSON_PrintUnformatted(a), cJSON_PrintUnformatted(b)};
    const bool equal = texts[0] && texts[1] && strcmp(texts[0], texts[1]) == 0;
    cJSON_free(texts[0]);
    cJSON_free(texts[1]);
    return equal;
}

const char *sunder_json_kind(const cJSON *node)
{
    if (cJSON_IsNumber(node))
        return "a number";
    if (cJSON_IsBool(node))
        return "a boolean";
    if (cJSON_IsString(node))
        return "a string";
    if (cJSON_IsArray(node))
        return "a list";
    return cJSON_IsObject(node) ? "an object" : "null";
}
