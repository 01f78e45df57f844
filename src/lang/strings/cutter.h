/* Cutting a string into pieces, from left to right. */
#pragma once

#include "lang/primitive.h"

/* A copy reads ahead without disturbing the original. */
typedef struct sunder_cutter {
    sunder_string text;
    size_t next;
    /* Where the piece that starts there ends. NULL for fields. */
    size_t (*find_end)(const struct sunder_cutter *cutter, size_t start);
    unsigned classes; /* of a piece's first character */
    sunder_string separator;
} sunder_cutter;

/* What lies between separators: always one field more than there are separators. */
sunder_cutter sunder_cut_fields(sunder_string text, sunder_string separator);
/* The longest runs of characters of these classes. */
sunder_cutter sunder_cut_runs(sunder_string text, unsigned classes);
/* Runs of letters and digits, also cut where camel case starts a word: get, HTTP, Code2. */
sunder_cutter sunder_cut_humps(sunder_string text);
/* Digits, with the points and commas between them and the minus sign before them: -1,200.5. */
sunder_cutter sunder_cut_numbers(sunder_string text);

/* Pays for cutting all the pieces. Returns false if the steps do not suffice, or if the separator
 * is empty; then none may be cut. */
bool sunder_pay_to_cut(sunder_machine *machine, const sunder_cutter *cutter);

/* Returns false if there are no more pieces. */
bool sunder_cut(sunder_cutter *cutter, sunder_string *piece);
