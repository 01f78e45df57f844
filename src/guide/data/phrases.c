#include "guide/data/phrases.h"

#include "lang/characters.h"

enum {
    LONGEST_PHRASE = 120
};

/* clang-format off */
static const wchar_t *const given_names[] = {
    L"Ada", L"Amir", L"Beatriz", L"Bo", L"Carlos", L"Chloé", L"Dmitri", L"Elena", L"Femi", L"Grace",
    L"Hiro", L"Ingrid", L"Ian", L"Jamal", L"José", L"Katherine", L"Li", L"Łucja", L"Margaret",
    L"Noor", L"Oliver", L"Priya", L"Quentin", L"Rosa", L"Søren", L"Thomas", L"Uma", L"Victor",
    L"Wei", L"Ximena", L"Yusuf", L"Zoë", L"Ольга"};
static const wchar_t *const family_names[] = {
    L"Abbott", L"Baker", L"Chen", L"Diaz", L"Eriksson", L"Fischer", L"García", L"Haddad", L"Ito",
    L"Johnson", L"Kowalski", L"Lee", L"Müller", L"McKay", L"Nguyen", L"Okafor", L"Patel", L"Quinn",
    L"Rossi", L"Singh", L"Thompson", L"Ueda", L"Vargas", L"Williams", L"Young", L"Žižka"};
static const wchar_t *const words[] = {
    L"account", L"blue", L"cable", L"data", L"engine", L"final", L"garden", L"home", L"invoice",
    L"jam", L"kit", L"large", L"meeting", L"north", L"of", L"photo", L"quick", L"report", L"sales",
    L"the", L"user", L"value", L"water", L"year", L"zone", L"and", L"red", L"table", L"backup",
    L"order", L"new", L"summer", L"café", L"list", L"to", L"price", L"notes", L"river"};
static const wchar_t *const places[] = {
    L"Austin", L"Berlin", L"Cairo", L"Dublin", L"El Paso", L"Hanoi", L"Kraków", L"Lagos", L"Lima",
    L"New York", L"Osaka", L"Perth", L"São Paulo", L"Toronto", L"Zürich"};
static const wchar_t *const months[] = {
    L"January", L"February", L"March", L"April", L"May", L"June", L"July", L"August", L"September",
    L"October", L"November", L"December"};
static const wchar_t *const endings[] = {
    L"com", L"org", L"net", L"edu", L"io", L"de", L"txt", L"csv", L"pdf", L"png", L"html", L"c"};

/* The fields are those of add_field. */
static const wchar_t *const patterns[] = {
    L"%G %F", L"%G %F", L"%G %F", L"%F, %G", L"%G %A. %F", L"%G %G %F", L"%g %f", L"Dr. %G %F",
    L"%G", L"%F", L"%g", L"%w", L"%U", L"%P", L"%w %s", L"%W %s", L"%_%w%_ %w%_", L"%w_%w_%w",
    L"%w%W%W", L"%w-%w", L"%w, %w, %w", L"%g.%f@%w.%e", L"%g%n@%w.%e", L"%G %F <%g@%w.%e>",
    L"https://www.%w.%e/%w", L"%w.%w.%e/%w?id=%N", L"/%w/%w/%w.%e", L"C:\\%W\\%W\\%w.%e",
    L"%w_%n.%e", L"%w.%e", L"(%9%9%9) %9%9%9-%9%9%9%9", L"%9%9%9-%9%9%9-%9%9%9%9",
    L"+%n %9%9%9 %9%9%9 %9%9%9", L"%9%9%9%9%9%9%9%9%9%9", L"%Y-%M-%D", L"%D/%M/%Y", L"%m/%d/%Y",
    L"%D.%M.%Y", L"%B %d, %Y", L"%d %b %Y", L"%Y%M%D", L"%Y-%M-%D %H:%S", L"%H:%S:%S",
    L"%A%A-%9%9%9%9", L"%A%A%A%9%9%9", L"%A%9%9-%a%a-%n", L"ID-%N", L"%n", L"%N", L"%m", L"$%N.%9%9",
    L"%n,%9%9%9", L"%n.%n.%n.%n", L"v%m.%d.%9", L"%n kg", L"%n %w at %N each", L"%N %F Street, %P",
    L"%P, %A%A %9%9%9%9%9", L"%W (%w)", L"[%U] %s", L"%w=%N;%w=%n", L"%G %F, %n, %P"};
static const wchar_t fields[] = L"GFgfwwWUPnnNYs";
static const wchar_t *const joints[] = {
    L" ", L" ", L"-", L"-", L",", L", ", L", ", L".", L".", L"/", L"_", L":", L": ", L";", L"|",
    L" - ", L"#", L"@", L"=", L"(", L" (", L")", L". ", L"*"};
static const wchar_t *const additions[] = {
    L"Dr. ", L"Mr. ", L"Hello, ", L"ID-", L"@example.com", L".txt", L"www.", L" units", L"No. ",
    L"$", L"%", L"!", L"[", L"]", L"0", L"x", L"yes", L"no", L"+1 ", L"..."};
/* clang-format on */

/* In a pattern, % and a letter is a field. Most columns have the same one twice. */
struct sunder_phrasing {
    const wchar_t *patterns[2];
};

typedef struct phrase {
    sunder_random *random;
    wchar_t characters[LONGEST_PHRASE];
    size_t length;
} phrase;

static void add(phrase *p, wchar_t character)
{
    if (p->length < LONGEST_PHRASE)
        p->characters[p->length++] = character;
}

static void add_text(phrase *p, const wchar_t *text)
{
    while (*text)
        add(p, *text++);
}

static void add_digits(phrase *p, int64_t number, int width)
{
    if (number > 9 || width > 1)
        add_digits(p, number / 10, width - 1);
    add(p, (wchar_t)(L'0' + number % 10));
}

static void add_number(phrase *p, int64_t least, int64_t most, int width)
{
    add_digits(p, sunder_random_between(p->random, least, most), width);
}

/* A made-up word now and then, so that nothing can be learned from the lists themselves. */
static void add_word(phrase *p, const wchar_t *listed)
{
    if (sunder_random_percent(p->random, 70)) {
        add_text(p, listed);
        return;
    }
    static const wchar_t consonants[] = L"bcdfghjklmnprstvwz";
    static const wchar_t vowels[] = L"aeiou";
    for (int64_t i = 0, length = sunder_random_between(p->random, 3, 9); i < length; i++) {
        const wchar_t *letters = i % 2 ? vowels : consonants;
        const wchar_t letter = letters[sunder_random_below(p->random, wcslen(letters))];
        add(p, i == 0 && sunder_lower(*listed) != *listed ? sunder_upper(letter) : letter);
    }
}

static void add_field(phrase *p, wchar_t field);

/* Changes the case of the first `count` characters. */
static void add_recased(phrase *p, wchar_t field, wchar_t (*recase)(wchar_t), size_t count)
{
    const size_t start = p->length;
    add_field(p, field);
    for (size_t i = start; i < p->length && i - start < count; i++)
        p->characters[i] = recase(p->characters[i]);
}

static void add_sentence(phrase *p)
{
    for (int64_t left = sunder_random_between(p->random, 1, 4); left > 0; left--) {
        add_field(p, L'w');
        add_text(p, left > 1 ? L" " : L"");
    }
}

static void add_field(phrase *p, wchar_t field)
{
    sunder_random *random = p->random;
    const size_t start = p->length;
    /* clang-format off */
    switch (field) {
    case L'G': add_word(p, SUNDER_RANDOM_ITEM(random, given_names)); break;
    case L'F': add_word(p, SUNDER_RANDOM_ITEM(random, family_names)); break;
    case L'P': add_word(p, SUNDER_RANDOM_ITEM(random, places)); break;
    case L'w': add_word(p, SUNDER_RANDOM_ITEM(random, words)); break;
    case L'e': add_text(p, SUNDER_RANDOM_ITEM(random, endings)); break;
    case L'B': add_text(p, SUNDER_RANDOM_ITEM(random, months)); break;
    case L'b': add_field(p, L'B'); p->length = SUNDER_MIN(p->length, start + 3); break;
    case L'g': add_recased(p, L'G', sunder_lower, SIZE_MAX); break;
    case L'f': add_recased(p, L'F', sunder_lower, SIZE_MAX); break;
    case L'U': add_recased(p, L'w', sunder_upper, SIZE_MAX); break;
    case L'W': add_recased(p, L'w', sunder_upper, 1); break;
    case L'A': add_recased(p, L'a', sunder_upper, 1); break;
    case L'a': add(p, (wchar_t)sunder_random_between(random, L'a', L'z')); break;
    case L's': add_sentence(p); break;
    case L'_': add_text(p, &L"  "[sunder_random_below(random, 3)]); break;
    case L'9': add_number(p, 0, 9, 1); break;
    case L'n': add_number(p, 1, 120, 1); break;
    case L'N': add_number(p, 1, 8L << sunder_random_below(random, 14), 1); break;
    case L'Y': add_number(p, 1950, 2030, 4); break;
    case L'M': add_number(p, 1, 12, 2); break;
    case L'm': add_number(p, 1, 12, 1); break;
    case L'D': add_number(p, 1, 28, 2); break;
    case L'd': add_number(p, 1, 28, 1); break;
    case L'H': add_number(p, 0, 23, 2); break;
    default: add_number(p, 0, 59, 2); break; /* S: minutes or seconds */
    }
    /* clang-format on */
}

static const wchar_t *draw_pattern(sunder_random *random, sunder_arena *arena)
{
    if (sunder_random_percent(random, 75))
        return SUNDER_RANDOM_ITEM(random, patterns);
    phrase pattern = {.random = random};
    for (int64_t left = sunder_random_between(random, 2, 4); left > 0; left--) {
        add(&pattern, L'%');
        add(&pattern, fields[sunder_random_below(random, wcslen(fields))]);
        add_text(&pattern, left > 1 ? SUNDER_RANDOM_ITEM(random, joints) : L"");
    }
    return sunder_arena_copy(arena, pattern.characters, (pattern.length + 1) * sizeof(wchar_t));
}

const sunder_phrasing *sunder_phrasing_new(sunder_random *random, sunder_arena *arena)
{
    sunder_phrasing *made = SUNDER_ARENA_NEW(arena, sunder_phrasing, 1);
    made->patterns[0] = draw_pattern(random, arena);
    made->patterns[1] =
        sunder_random_percent(random, 8) ? draw_pattern(random, arena) : made->patterns[0];
    return made;
}

const sunder_string *sunder_phrase_draw(const sunder_draw *draw)
{
    phrase p = {.random = draw->random};
    const sunder_phrasing *phrasing = draw->pattern;
    for (const wchar_t *next = SUNDER_RANDOM_ITEM(p.random, phrasing->patterns); *next; next++)
        if (*next == L'%')
            add_field(&p, *++next);
        else
            add(&p, *next);
    const sunder_string *string = NULL;
    wmemcpy(sunder_string_new(draw->arena, p.length, &string), p.characters, p.length);
    return string;
}

sunder_string sunder_phrase_constant(sunder_random *random, sunder_string text)
{
    const unsigned separating = SUNDER_SPACE | SUNDER_SYMBOL;
    for (size_t tries = sunder_random_percent(random, 60) ? text.length : 0; tries > 0; tries--) {
        const size_t start = sunder_random_below(random, text.length);
        const size_t end = sunder_run_end(text, start, separating);
        if (end > start)
            return sunder_string_part(text, start,
                                      sunder_random_below(random, 2) ? end - start : 1);
    }
    const wchar_t *stock = sunder_random_percent(random, 70)
                               ? SUNDER_RANDOM_ITEM(random, joints)
                               : SUNDER_RANDOM_ITEM(random, additions);
    return (sunder_string){wcslen(stock), stock};
}
