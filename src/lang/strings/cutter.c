#include "lang/strings/cutter.h"

#include "lang/characters.h"

enum {
    /* How many characters of a separator can be compared in the time of a step. */
    COMPARED_PER_STEP = 16
};

/* Places outside the text are in no class. */
static bool is_at(sunder_string text, size_t place, unsigned classes)
{
    return place < text.length && (sunder_classes_of(text.characters[place]) & classes);
}

static size_t end_of_run(const sunder_cutter *cutter, size_t start)
{
    return sunder_run_end(cutter->text, start, cutter->classes);
}

static bool starts_hump(sunder_string text, size_t place)
{
    return is_at(text, place, SUNDER_CAPITAL) &&
           (!is_at(text, place - 1, SUNDER_CAPITAL) ||
            (is_at(text, place + 1, SUNDER_LETTER) && !is_at(text, place + 1, SUNDER_CAPITAL)));
}

static size_t end_of_hump(const sunder_cutter *cutter, size_t start)
{
    size_t end = start + 1;
    while (is_at(cutter->text, end, SUNDER_ALPHANUMERIC) && !starts_hump(cutter->text, end))
        end++;
    return end;
}

static size_t end_of_number(const sunder_cutter *cutter, size_t start)
{
    const sunder_string text = cutter->text;
    size_t end = sunder_run_end(text, start, SUNDER_DIGIT);
    while (is_at(text, end + 1, SUNDER_DIGIT) &&
           (text.characters[end] == '.' || text.characters[end] == ','))
        end = sunder_run_end(text, end + 1, SUNDER_DIGIT);
    return end;
}

/* The dash in 10-12 or A-4 is no sign. */
static bool has_sign(sunder_string text, size_t start)
{
    return start > 0 && text.characters[start - 1] == '-' &&
           !is_at(text, start - 2, SUNDER_ALPHANUMERIC);
}

sunder_cutter sunder_cut_fields(sunder_string text, sunder_string separator)
{
    return (sunder_cutter){text, .separator = separator};
}

sunder_cutter sunder_cut_runs(sunder_string text, unsigned classes)
{
    return (sunder_cutter){text, .find_end = end_of_run, .classes = classes};
}

sunder_cutter sunder_cut_humps(sunder_string text)
{
    return (sunder_cutter){text, .find_end = end_of_hump, .classes = SUNDER_ALPHANUMERIC};
}

sunder_cutter sunder_cut_numbers(sunder_string text)
{
    return (sunder_cutter){text, .find_end = end_of_number, .classes = SUNDER_DIGIT};
}

bool sunder_pay_to_cut(sunder_machine *machine, const sunder_cutter *cutter)
{
    return (cutter->find_end || cutter->separator.length > 0) &&
           sunder_spend(machine,
                        cutter->text.length * (1 + cutter->separator.length / COMPARED_PER_STEP));
}

bool sunder_cut(sunder_cutter *cutter, sunder_string *piece)
{
    const sunder_string text = cutter->text;
    size_t start = cutter->next;
    size_t end = 0;
    if (cutter->find_end) {
        while (start < text.length && !is_at(text, start, cutter->classes))
            start++;
        if (start == text.length)
            return false;
        end = cutter->find_end(cutter, start);
        start -= cutter->find_end == end_of_number && has_sign(text, start);
    } else {
        if (start > text.length)
            return false;
        const int64_t found = sunder_string_find(text, cutter->separator, start);
        end = found < 0 ? text.length : (size_t)found;
    }
    cutter->next = end + cutter->separator.length;
    *piece = sunder_string_part(text, start, end - start);
    return true;
}
