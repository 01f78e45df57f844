/* The strings that an example nominates. */
#include "lang/characters.h"
#include "task/mining/miner.h"

enum {
    LONGEST_SEPARATOR = 4,
    TELLING_LENGTH = 4, /* a match this long is seldom chance */
};

static void nominate_text(sunder_miner *m, uint32_t example, sunder_string text, double weight)
{
    if (text.length > 0)
        sunder_nominate(m, example, (sunder_value){.string = &text}, weight);
}

/* The run of letters, run of digits or other character that starts there. */
static sunder_string token_at(sunder_string text, size_t start)
{
    const unsigned class = sunder_classes_of(text.characters[start]) & SUNDER_ALPHANUMERIC;
    const size_t end = class ? sunder_run_end(text, start, class) : start + 1;
    return sunder_string_part(text, start, end - start);
}

static bool is_word(sunder_string token)
{
    return sunder_classes_of(token.characters[0]) & SUNDER_ALPHANUMERIC;
}

/* Whether a program could copy it from an input, in some case. */
static bool is_in_inputs(const sunder_miner *m, uint32_t example, sunder_string part)
{
    for (uint32_t i = 0; i < m->inputs[example].count; i++) {
        const sunder_string whole = *m->inputs[example].items[i].string;
        for (size_t start = 0; start + part.length <= whole.length; start++) {
            size_t same = 0;
            while (same < part.length && sunder_lower(whole.characters[start + same]) ==
                                             sunder_lower(part.characters[same]))
                same++;
            if (same == part.length)
                return true;
        }
    }
    return false;
}

/* Each character between words, and short runs of them such as ", ". */
static void nominate_separators(sunder_miner *m, uint32_t example, sunder_string text)
{
    for (size_t start = 0; start < text.length;) {
        const size_t end = sunder_run_end(text, start, SUNDER_SPACE | SUNDER_SYMBOL);
        for (size_t i = start; i < end; i++)
            nominate_text(m, example, sunder_string_part(text, i, 1), SUNDER_STRONG);
        if (end - start <= LONGEST_SEPARATOR)
            nominate_text(m, example, sunder_string_part(text, start, end - start), SUNDER_FAIR);
        start = end + 1;
    }
}

/* Each word, also with the character after it, as in "www.", or before it, as in ".txt". */
static void nominate_words(sunder_miner *m, uint32_t example, sunder_string text)
{
    sunder_string last = sunder_string_part(text, 0, 0);
    for (size_t start = 0; start < text.length; start += last.length) {
        const sunder_string token = token_at(text, start);
        nominate_text(m, example, token, SUNDER_WEAK);
        if (start > 0 && is_word(last) != is_word(token))
            nominate_text(m, example, (sunder_string){last.length + token.length, last.characters},
                          SUNDER_WEAK);
        last = token;
    }
}

/* A word that starts or ends as in the inputs, such as "jsmith", is taken to be made from them. */
static bool is_derived(const sunder_miner *m, uint32_t example, sunder_string word)
{
    const size_t length = SUNDER_MIN(word.length, TELLING_LENGTH);
    return is_in_inputs(m, example, sunder_string_part(word, 0, length)) ||
           is_in_inputs(m, example, sunder_string_from(word, word.length - length));
}

/* What lies between the words that an output takes from its inputs. Words of the classes `computed`
 * count as taken in any case. */
static void nominate_additions(sunder_miner *m, uint32_t example, sunder_string output,
                               unsigned computed)
{
    size_t start = 0;
    for (size_t next = 0; next < output.length;) {
        const sunder_string token = token_at(output, next);
        if (is_word(token) && ((sunder_classes_of(token.characters[0]) & computed) ||
                               is_derived(m, example, token))) {
            nominate_text(m, example, sunder_string_part(output, start, next - start),
                          SUNDER_STRONG);
            start = next + token.length;
        }
        next += token.length;
    }
    nominate_text(m, example, sunder_string_from(output, start), SUNDER_STRONG);
}

static bool splits_word(sunder_string text, size_t place)
{
    return place > 0 && place < text.length &&
           (sunder_classes_of(text.characters[place - 1]) &
            sunder_classes_of(text.characters[place]) & SUNDER_ALPHANUMERIC);
}

/* "Dr. John" and "Dr. Jane" share "Dr. J" by chance, so parts of words are also left off. */
static void nominate_match(sunder_miner *m, const uint32_t pair[2], sunder_string text,
                           size_t start, size_t end)
{
    for (int whole_words = 0; whole_words < 2; whole_words++) {
        while (whole_words && start < end && splits_word(text, start))
            start++;
        while (whole_words && start < end && splits_word(text, end))
            end--;
        const sunder_string part = sunder_string_part(text, start, end - start);
        if (is_in_inputs(m, pair[0], part) || is_in_inputs(m, pair[1], part))
            continue;
        nominate_text(m, pair[0], part, whole_words ? SUNDER_STRONG : SUNDER_WEAK);
        nominate_text(m, pair[1], part, whole_words ? SUNDER_STRONG : SUNDER_WEAK);
    }
}

/* The longest stretches that the outputs of two examples have in common. */
static void nominate_matches(sunder_miner *m, const uint32_t pair[2])
{
    const sunder_string a = *m->outputs[pair[0]].items[0].string;
    const sunder_string b = *m->outputs[pair[1]].items[0].string;
    for (size_t i = 0; i < a.length; i++) {
        for (size_t j = 0; j < b.length; j++) {
            if (i > 0 && j > 0 && a.characters[i - 1] == b.characters[j - 1])
                continue;
            const size_t length =
                sunder_common_prefix(sunder_string_from(a, i), sunder_string_from(b, j));
            if (length > 1 || (length == 1 && (i + j == 0 || i + j + 2 == a.length + b.length)))
                nominate_match(m, pair, a, i, i + length);
        }
    }
}

void sunder_nominate_strings(sunder_miner *m, uint32_t example)
{
    for (uint32_t i = 0; i < m->inputs[example].count; i++) {
        nominate_separators(m, example, *m->inputs[example].items[i].string);
        nominate_words(m, example, *m->inputs[example].items[i].string);
    }
    for (uint32_t i = 0; i < m->outputs[example].count; i++) {
        nominate_separators(m, example, *m->outputs[example].items[i].string);
        nominate_additions(m, example, *m->outputs[example].items[i].string, 0);
        nominate_additions(m, example, *m->outputs[example].items[i].string, SUNDER_DIGIT);
    }
    if (example > 0 && m->outputs[example - 1].count > 0 && m->outputs[example].count > 0)
        nominate_matches(m, (uint32_t[]){example - 1, example});
}
