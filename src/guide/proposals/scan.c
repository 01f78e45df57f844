#include "guide/proposals/scan.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#define BLANKS " \t\r\n\f\v,`"
#define AFTER_STRING BLANKS ")]"
#define ESCAPED_QUOTE "\\\""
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
    sunder_buffer atom;
} scanner;

static bool is_at(const char *place, const char *text)
{
    return *place == *text && strncmp(place, text, strlen(text)) == 0;
}

/* A blank of two bytes. A program that was written inside JSON has \n for its line breaks. */
static bool is_wide_blank(const char *place)
{
    return is_at(place, NO_BREAK_SPACE) || is_at(place, "\\n");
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
        else if (is_wide_blank(in->next))
            in->next += 2;
        else if (strchr(BLANKS, *in->next))
            in->next++;
        else
            return;
    }
}

/* Brackets may be part of a name, as in MAP[*2]. */
static const char *end_of_name(const char *place)
{
    for (int brackets = 0; !strchr(BLANKS "();\"", *place) && !is_wide_blank(place); place++) {
        brackets += (*place == '[') - (*place == ']');
        if (brackets < 0)
            break;
    }
    return place;
}

/* The mark that opens a string here, and will close it; NULL if none does. */
static const char *quote_at(const char *place)
{
    if (*place != '\'')
        return *place == '"' ? "\"" : is_at(place, ESCAPED_QUOTE) ? ESCAPED_QUOTE : NULL;
    /* Otherwise it is an apostrophe, or Lisp's quote. */
    const char *end = place + 1 + strcspn(place + 1, "'\n");
    return *end == '\'' && strchr(AFTER_STRING, end[1]) ? "'" : NULL;
}

/* Whether two bytes stand for one double quote. In SMT-LIB, "\" is a whole string. */
static bool is_inner_quote(const char *place)
{
    return is_at(place, "\"\"") || (is_at(place, ESCAPED_QUOTE) && !strchr(AFTER_STRING, place[2]));
}

/* Writes it as the grammar would. One that is never closed ends with its line, and is a hole. */
static void scan_string(scanner *in, const char *quote, sunder_buffer *out)
{
    sunder_buffer_text(out, "\"");
    for (in->next += strlen(quote); *in->next && *in->next != '\n'; in->next++) {
        if (*quote == '"' && is_inner_quote(in->next)) {
            in->next++;
        } else if (is_at(in->next, quote)) {
            in->next += strlen(quote);
            sunder_buffer_text(out, "\"");
            return;
        }
        sunder_buffer_add(out, in->next, 1);
        if (*in->next == '"')
            sunder_buffer_text(out, "\"");
    }
    out->count = 0;
}

static void scan_atom(scanner *in)
{
    const char *place = in->next;
    const char *quote = quote_at(place);
    sunder_buffer *text = &in->atom;
    text->count = 0;
    if (quote) {
        scan_string(in, quote, text);
    } else {
        in->next = end_of_name(place);
        sunder_buffer_add(text, place, (size_t)(in->next - place));
    }
    const char *atom = text->count == 0 || text->count > MAX_ATOM_SIZE
                           ? "?"
                           : sunder_arena_string(in->arena, text->items, text->count);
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

static void scan_item(scanner *in, int depth, bool heads_list);

/* Up to and past what closes the list, whose items start at `first`. */
static void scan_rest(scanner *in, int depth, size_t first)
{
    for (skip_blanks(in); !ends_block(in->next) && !strchr(")]", *in->next); skip_blanks(in))
        scan_item(in, depth + 1, in->open.count == first);
    in->next += !ends_block(in->next);
}

static void scan_item(scanner *in, int depth, bool heads_list)
{
    const size_t first = in->open.count;
    if (!strchr("([", *in->next)) {
        scan_atom(in);
        if (depth == 0 && *in->next == ';') /* In a sentence, it starts no comment. */
            in->next++;
        /* The atom heads the list that follows in f(x, y). */
        if (*in->next != '(' || heads_list || !arity_of(in, &in->open.items[first]))
            return;
    }
    in->next++;
    if (depth == MAX_NESTING)
        return;
    scan_rest(in, depth, first);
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

/* Prose and JSON put quotation marks around whole programs. */
static bool quotes_program(const char *place)
{
    if (*place != '"' && *place != '\'')
        return false;
    place += 1 + strcspn(place + 1, "\"'(\n");
    return *place == '(' && !strchr(AFTER_STRING "\"'", place[1]);
}

/* A line that starts with an operator may be a call without its opening parenthesis. */
static void scan_block(scanner *in)
{
    const size_t first = in->open.count;
    const char *gap = NULL;
    for (skip_blanks(in); !ends_block(in->next); gap = in->next, skip_blanks(in)) {
        if (strchr(")]", *in->next) || quotes_program(in->next)) {
            in->next++;
            continue;
        }
        const bool starts_line = !gap || memchr(gap, '\n', (size_t)(in->next - gap));
        const size_t last = in->open.count;
        scan_item(in, 0, false);
        if (!starts_line || !arity_of(in, &in->open.items[last]))
            continue;
        scan_rest(in, 0, last);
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
    scanner in = {.next = after_reasoning ? after_reasoning + strlen("</think>") : text,
                  .lexicon = lexicon,
                  .arena = arena};
    for (scan_block(&in); *in.next; scan_block(&in))
        start_block(&in);
    close_list(&in, 0);
    const sunder_expression all = in.open.items[0];
    free(in.open.items);
    free(in.atom.items);
    return all;
}
