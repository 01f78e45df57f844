/* Questions about one value alone. */
#include "guide/rules/questions.h"

/* Bit n says whether n is one. */
#define SMALL_PRIMES UINT64_C(0x28208a20a08a28ac)
#define SMALL_SQUARES UINT64_C(0x0002001002010213)

void sunder_ask_item(sunder_poll *poll, sunder_topic about, sunder_aspect aspect, int64_t item)
{
    if (aspect == SUNDER_ASPECT_PARTS)
        return;
    if (aspect != SUNDER_ASPECT_NUMBERS) {
        sunder_ask(poll, about, "category", sunder_text_category(aspect, item));
        return;
    }
    sunder_gauge(poll, about, "number", item);
    sunder_ask(poll, about, "odd", item & 1);
    sunder_ask(poll, about, "multiple of 3", item % 3 == 0);
    sunder_ask(poll, about, "multiple of 4", item % 4 == 0);
    sunder_ask(poll, about, "multiple of 5", item % 5 == 0);
    if (item < 0 || item >= 64)
        return;
    sunder_ask(poll, about, "prime", (int64_t)(SMALL_PRIMES >> item & 1));
    sunder_ask(poll, about, "square", (int64_t)(SMALL_SQUARES >> item & 1));
}

static void ask_numbers(sunder_poll *poll, sunder_topic about, sunder_sequence numbers)
{
    for (size_t i = 0; i < numbers.length; i++) {
        const int64_t item = numbers.items[i];
        sunder_ask_item(poll, about, SUNDER_ASPECT_NUMBERS, item);
        if (i == 0)
            continue;
        sunder_ask(poll, about, "rise", sunder_ranking(item, numbers.items[i - 1]));
        sunder_watch(poll, about, "step", sunder_minus_wrapped(item, numbers.items[i - 1]));
    }
    if (numbers.length == 0)
        return;
    sunder_watch(poll, about, "first", numbers.items[0]);
    sunder_watch(poll, about, "last", numbers.items[numbers.length - 1]);
    if (numbers.length > 1)
        sunder_watch(poll, about, "second", numbers.items[1]);
}

static void ask_text(sunder_poll *poll, sunder_topic about, const sunder_view *view)
{
    const sunder_sequence text = view->aspects[SUNDER_ASPECT_CHARACTERS];
    sunder_gauge(poll, about, "tokens", (int64_t)view->aspects[SUNDER_ASPECT_TOKENS].length);
    sunder_gauge(poll, about, "words", (int64_t)view->aspects[SUNDER_ASPECT_WORDS].length);
    int64_t before = 0;
    for (size_t i = 0; i < text.length; i++) {
        const int64_t category = sunder_text_category(SUNDER_ASPECT_CHARACTERS, text.items[i]);
        sunder_ask(poll, about, "character", category);
        if (i == 0)
            sunder_ask(poll, about, "first character", category);
        else if (category < 2)
            sunder_ask(poll, sunder_topic_with(about, before < 2), "capital", category);
        if (i + 1 == text.length)
            sunder_ask(poll, about, "last character", category);
        before = category;
    }
}

void sunder_ask_profile(sunder_poll *poll, sunder_topic about, const sunder_view *view)
{
    sunder_gauge(poll, about, "length", (int64_t)view->length);
    sunder_watch(poll, about, "value",
                 (int64_t)(sunder_value_hash(view->type, view->value, 0) | 1ULL << 63));
    if (view->has_text)
        ask_text(poll, about, view);
    else
        ask_numbers(poll, about, view->aspects[SUNDER_ASPECT_NUMBERS]);
    for (size_t i = 0; view->is_nested && i < view->length; i++)
        sunder_gauge(poll, about, "size of part",
                     (int64_t)sunder_value_size(view->type->element, view->value.list->items[i]) -
                         1);
}
