#include "guide/proposals/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n\f\v,`"
#define FENCE "```"
#define NO_BREAK_SPACE "\xc2\xa0"

enum {
    MAX_NESTING = 256,
    MAX_ATOM_SIZE = 512,
};

typedef struct scanner {
    const char *next;
    sunder_lexicon *lexicon;
    sunder_arena *arena;
    SUNDER_VECTOR(sunder_expression) open; /* the items of the lists that are not closed yet */
} scanner;

static bool is_at(const char *place, const char *text)
{
    return *place == *text && strncmp(place, text, strlen(text)) == 0;
}

/* A fence or a new paragraph closes every list. */
static bool ends_block(const char *place)
{
    if (*place != '\n')
        return !*place || is_at(place, FENCE);
    place += 1 + strspn(place + 1, " \t\r");
    return *place == '\n' && !strchr(BLANKS "();\"", place[1]);
}

static void skip_blanks(scanner *in)
{
    while (!ends_block(in->next)) {
        if (*in->next == ';')
            in->next += strcspn(in->next, "\n`");
        else if (is_at(in->next, NO_BREAK_SPACE))
            in->next += strlen(NO_BREAK_SPACE);
        else if (strchr(BLANKS, *in->next))
            in->next++;
        else
            return;
    }
}

/* One that is never closed ends with its line. */
static const char *end_of_string(const char *place)
{
    do {
        place += 1 + strcspn(place + 1, "\"\n");
        if (*place != '"')
            return place;
    } while (*++place == '"');
    return place;
}

/* Brackets may be part of a name, as in MAP[*2]. */
static const char *end_of_name(const char *place)
{
    for (int brackets = 0; !strchr(BLANKS "();\"", *place) && !is_at(place, NO_BREAK_SPACE);
         place++) {
        brackets += (*place == '[') - (*place == ']');
        if (brackets < 0)
            break;
    }
    return place;
}

static void scan_atom(scanner *in)
{
    const char *place = in->next;
    const bool quoted = *place == '"';
    in->next = quoted ? end_of_string(place) : end_of_name(place);
    const size_t length = (size_t)(in->next - place);
    size_t quotes = 0;
    for (size_t i = 0; quoted && i < length; i++)
        quotes += place[i] == '"';
    const char *atom =
        quotes % 2 || length > MAX_ATOM_SIZE ? "?" : sunder_arena_string(in->arena, place, length);
    SUNDER_PUSH(&in->open, (sunder_expression){.place = place, .atom = atom});
}

/* Puts a list in the place of the items from `first` on. */
static void close_list(scanner *in, size_t first)
{
    sunder_expression list = {.count = in->open.count - first};
    if (list.count > 0)
        list.items = sunder_arena_copy(in->arena, in->open.items + first, list.count * sizeof list);
    in->open.count = first;
    SUNDER_PUSH(&in->open, list);
}

/* 0 unless it is an operator. */
static uint32_t arity_of(scanner *in, const sunder_expression *item)
{
    const sunder_word word =
        item->atom ? sunder_lexicon_find(in->lexicon, item->atom) : SUNDER_NO_WORD;
    return word == SUNDER_NO_WORD ? 0 : in->lexicon->arities[word];
}

static void scan_item(scanner *in, int depth);

/* Up to and past what closes the list. */
static void scan_rest(scanner *in, int depth)
{
    for (skip_blanks(in); !ends_block(in->next) && !strchr(")]", *in->next); skip_blanks(in))
        scan_item(in, depth + 1);
    in->next += !ends_block(in->next);
}

static void scan_item(scanner *in, int depth)
{
    const size_t first = in->open.count;
    if (!strchr("([", *in->next)) {
        const bool heads_list = depth > 0 && in->next[-1] == '(';
        scan_atom(in);
        /* The atom heads the list that follows in f(x, y). */
        if (*in->next != '(' || heads_list || !arity_of(in, &in->open.items[first]))
            return;
    }
    in->next++;
    if (depth == MAX_NESTING)
        return;
    scan_rest(in, depth);
    close_list(in, first);
}

/* Rather than a bullet, or a sentence that starts with a word such as "Sort". */
static bool is_bare_call(scanner *in, size_t first)
{
    for (size_t i = first + 1; i < in->open.count; i++) {
        const sunder_expression *item = &in->open.items[i];
        if (arity_of(in, item) || (item->atom && isalpha((unsigned char)*item->atom) &&
                                   sunder_lexicon_find(in->lexicon, item->atom) == SUNDER_NO_WORD))
            return false;
    }
    return in->open.count - first > arity_of(in, &in->open.items[first]);
}

/* A line that starts with an operator may be a call without its opening parenthesis. */
static void scan_block(scanner *in)
{
    const size_t first = in->open.count;
    const char *gap = NULL;
    for (skip_blanks(in); !ends_block(in->next); gap = in->next, skip_blanks(in)) {
        if (strchr(")]", *in->next)) {
            in->next++;
            continue;
        }
        const bool starts_line = !gap || memchr(gap, '\n', (size_t)(in->next - gap));
        const size_t last = in->open.count;
        scan_item(in, 0);
        if (!starts_line || !arity_of(in, &in->open.items[last]))
            continue;
        scan_rest(in, 0);
        if (is_bare_call(in, last))
            close_list(in, last);
    }
    if (in->open.count == first + 1)
        return;
    size_t kept = first;
    for (size_t i = first; i < in->open.count; i++)
        if (!in->open.items[i].atom)
            in->open.items[kept++] = in->open.items[i];
    in->open.count = kept;
}

/* Goes past a fence and the name of its language, or into the next paragraph. */
static void start_block(scanner *in)
{
    if (*in->next == '\n') {
        in->next++;
        return;
    }
    in->next += strspn(in->next, "`");
    const char *end = end_of_name(in->next);
    if (*end == '\n' || *end == '\r')
        in->next = end;
}

sunder_expression sunder_scan_completion(const char *text, sunder_lexicon *lexicon,
                                         sunder_arena *arena)
{
    const char *after_reasoning = strstr(text, "</think>");
    scanner in = {
        after_reasoning ? after_reasoning + strlen("</think>") : text, lexicon, arena, {0}};
    for (scan_block(&in); *in.next; scan_block(&in))
        start_block(&in);
    close_list(&in, 0);
    const sunder_expression all = in.open.items[0];
    free(in.open.items);
    return all;
}
