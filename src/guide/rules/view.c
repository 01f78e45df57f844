#include "guide/rules/view.h"

#include "guide/rules/poll.h"
#include "lang/characters.h"
#include "lang/plugin/host.h"

enum {
    FIRST_SYMBOL = 4
};

static int64_t category_of(wchar_t character)
{
    const unsigned classes = sunder_classes_of(character);
    if (classes & SUNDER_LETTER)
        return (classes & SUNDER_CAPITAL) != 0;
    if (classes & SUNDER_SYMBOL)
        return FIRST_SYMBOL + (uint32_t)character % (SUNDER_CATEGORIES - FIRST_SYMBOL);
    return classes & SUNDER_DIGIT ? 2 : 3;
}

int64_t sunder_text_category(sunder_aspect aspect, int64_t item)
{
    return aspect == SUNDER_ASPECT_CHARACTERS ? category_of((wchar_t)item)
                                              : item & (SUNDER_CATEGORIES - 1);
}

static void append(sunder_view *view, sunder_aspect aspect, int64_t item)
{
    view->aspects[aspect].items[view->aspects[aspect].length++] = item;
}

/* Its low bits are its category. */
static int64_t hash_of(sunder_string text, size_t start, size_t end)
{
    uint64_t hash = 0;
    for (size_t i = start; i < end; i++)
        hash = sunder_topic_with(hash, (uint64_t)sunder_lower(text.characters[i]));
    return (int64_t)(hash * SUNDER_CATEGORIES) | category_of(sunder_lower(text.characters[start]));
}

static void add_text(sunder_view *view, sunder_string text)
{
    for (size_t i = 0; i < text.length; i++)
        append(view, SUNDER_ASPECT_CHARACTERS, text.characters[i]);
    for (size_t start = 0, end = 0; start < text.length; start = end) {
        const unsigned classes = sunder_classes_of(text.characters[start]) & SUNDER_ALPHANUMERIC;
        end = sunder_run_end(text, start + 1, classes);
        append(view, SUNDER_ASPECT_TOKENS, hash_of(text, start, end));
        uint64_t number = 0;
        for (size_t i = start; i < end; i++)
            number = number * 10 + (uint64_t)text.characters[i] - '0';
        if (classes == SUNDER_DIGIT)
            append(view, SUNDER_ASPECT_NUMBERS, (int64_t)number);
    }
    for (size_t start = 0, end = 0; start < text.length; start = end + 1) {
        end = sunder_run_end(text, start, SUNDER_VISIBLE);
        if (end > start)
            append(view, SUNDER_ASPECT_WORDS, hash_of(text, start, end));
    }
}

static void add_leaves(sunder_view *view, const sunder_type *type, sunder_value value)
{
    if (type->kind == SUNDER_TYPE_STRING)
        add_text(view, *value.string);
    else if (type->kind == SUNDER_TYPE_LIST)
        for (size_t i = 0; i < value.list->length; i++)
            add_leaves(view, type->element, value.list->items[i]);
    else if (type->kind == SUNDER_TYPE_OPAQUE)
        append(view, SUNDER_ASPECT_NUMBERS, (int64_t)sunder_value_hash(type, value, 0));
    else
        append(view, SUNDER_ASPECT_NUMBERS, value.integer);
}

static void add_parts(sunder_view *view)
{
    const sunder_type *type = view->is_nested ? view->type->element : view->type;
    const sunder_value *parts = view->is_nested ? view->value.list->items : &view->value;
    for (size_t i = 0; i < (view->is_nested ? view->length : 1); i++)
        append(view, SUNDER_ASPECT_PARTS, (int64_t)sunder_value_hash(type, parts[i], 0));
}

sunder_view sunder_view_of(const sunder_type *type, sunder_value value, sunder_arena *arena)
{
    if (type->kind == SUNDER_TYPE_OPAQUE) {
        sunder_value form;
        type->opaque->write(SUNDER_FREE_HOST(arena), value.opaque, &form);
        return sunder_view_of(type->form, form, arena);
    }
    sunder_view view = {type, value, .length = 1};
    if (type->kind == SUNDER_TYPE_STRING)
        view.length = value.string->length;
    if (type->kind == SUNDER_TYPE_LIST) {
        view.length = value.list->length;
        view.is_nested = !sunder_type_is_scalar(type->element);
    }
    const sunder_type *leaf = type;
    while (leaf->kind == SUNDER_TYPE_LIST)
        leaf = leaf->element;
    view.has_text = leaf->kind == SUNDER_TYPE_STRING;
    const size_t size = sunder_value_size(type, value);
    for (int aspect = 0; aspect < SUNDER_ASPECTS; aspect++)
        if (view.has_text || aspect == SUNDER_ASPECT_NUMBERS || aspect == SUNDER_ASPECT_PARTS)
            view.aspects[aspect].items = SUNDER_ARENA_NEW(arena, int64_t, size);
    add_leaves(&view, type, value);
    add_parts(&view);
    return view;
}

bool sunder_sequence_has_at(sunder_sequence whole, sunder_sequence part, size_t start)
{
    if (start > whole.length || part.length > whole.length - start)
        return false;
    for (size_t i = 0; i < part.length; i++)
        if (whole.items[start + i] != part.items[i])
            return false;
    return true;
}

sunder_topic sunder_type_topic(const sunder_type *type)
{
    if (type->kind == SUNDER_TYPE_LIST)
        return sunder_topic_named(sunder_type_topic(type->element), "list");
    if (type->kind == SUNDER_TYPE_FUNCTION)
        return sunder_topic_with(sunder_type_topic(type->parameter),
                                 sunder_type_topic(type->result));
    return type->kind == SUNDER_TYPE_OPAQUE ? sunder_topic_named(0, type->opaque->name)
                                            : sunder_topic_with(0, type->kind);
}
