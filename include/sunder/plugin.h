/* All that a plug-in needs: it includes this header, defines `sunder_plugin_entry`, and links with
 * nothing. See docs/plugins.md.
 *
 * Every function of a plug-in must give the same result whenever it gets the same arguments, must
 * not change them, and must not keep them or the host past its return. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Grows with any change to what this header declares. Sunder loads its own version only. */
#define SUNDER_PLUGIN_VERSION 1

/* The most arguments that a primitive takes. */
#define SUNDER_MAX_ARITY 8

/* Values carry no tag: programs are well typed, so whoever holds a value knows its type. */
typedef union sunder_value {
    int64_t integer; /* also a boolean, as 0 or 1 */
    uint64_t bits;   /* a bit-vector; those above its width are 0 */
    const struct sunder_string *string;
    const struct sunder_list *list;
    const struct sunder_closure *closure; /* a function */
    const void *opaque;                   /* of a plug-in's type: the bytes from `new_opaque` */
} sunder_value;

typedef struct sunder_string {
    size_t length;
    const wchar_t *characters; /* code points, with no NUL after them; may be part of another's */
} sunder_string;

typedef struct sunder_list {
    size_t length;
    const sunder_value *items; /* may be part of another list's */
} sunder_list;

/* What Sunder does for a plug-in. A program has only so many steps. When one of these returns false
 * or NULL, the primitive must return false. Outside primitives and inverses, none fails. */
typedef struct sunder_host sunder_host;
struct sunder_host {
    /* Pays for work. A loop that neither calls nor makes anything must, so that it ends. */
    bool (*spend)(sunder_host *host, size_t steps);
    /* Calls a function that the primitive was given. `result` may be one of the arguments. */
    bool (*call)(sunder_host *host, sunder_value function, const sunder_value *arguments,
                 uint32_t count, sunder_value *result);

    /* Each makes `value` a new one, pays for it, and returns its contents to fill. Sunder frees it.
     * Opaque bytes start as zeros, are aligned to 8, and get copied: they must hold no pointer. */
    sunder_value *(*new_list)(sunder_host *host, size_t length, sunder_value *value);
    wchar_t *(*new_string)(sunder_host *host, size_t length, sunder_value *value);
    void *(*new_opaque)(sunder_host *host, size_t size, sunder_value *value);
};

/* In JSON, a value of the type is {"NAME": FORM}. */
typedef struct sunder_plugin_type {
    const char *name; /* letters, digits and _ */
    const char *form; /* a type made of int, bool, string and list, such as "list(string)" */
    /* Returns NULL, or a string constant that says what is wrong with the form. */
    const char *(*read)(sunder_host *host, sunder_value form, sunder_value *value);
    void (*write)(sunder_host *host, const void *opaque, sunder_value *form);

    /* Optional, but both or neither; without them, values are equal if their bytes are. No
     * primitive may tell equal values apart. */
    bool (*equal)(const void *a, const void *b);
    uint64_t (*hash)(const void *opaque);

    /* Optional. Makes a random value that depends on the seed alone. */
    void (*draw)(sunder_host *host, uint64_t seed, sunder_value *value);
} sunder_plugin_type;

/* Returns false where the result is undefined. It may be an argument, or hold parts of them. */
typedef bool sunder_plugin_forward(sunder_host *host, const sunder_value *arguments,
                                   sunder_value *result);

#define SUNDER_SLICE_LANES 32

/* The same on many integers or booleans at once: results[lane] from arguments[0][lane],
 * arguments[1][lane] and so on, which may be any values of their types. Returns a bit for each
 * lane in which the result is undefined. */
typedef uint32_t sunder_plugin_slice(const int64_t *const *arguments, int64_t *results);

/* Finds a value for one argument with which the others give `result`; its own place in `arguments`
 * is empty. Returns false if it knows none. */
typedef bool sunder_plugin_inverse(sunder_host *host, const sunder_value *arguments,
                                   sunder_value result, sunder_value *argument);

typedef struct sunder_plugin_primitive {
    const char *name;
    const char *type; /* such as "(world -> bool) -> world -> int" */
    sunder_plugin_forward *forward;

    /* The rest is optional, and only makes searches faster. A false promise loses programs. */
    bool commutative; /* it takes two arguments, in either order */
    sunder_plugin_slice *slice;
    sunder_plugin_inverse *inverses[SUNDER_MAX_ARITY]; /* by the argument that each finds */
} sunder_plugin_primitive;

typedef struct sunder_plugin {
    uint32_t version; /* SUNDER_PLUGIN_VERSION; it comes first in every version */
    const char *name; /* letters, digits and _ */
    /* Each is NULL, or ends with an entry without a name. */
    const sunder_plugin_type *types;
    const sunder_plugin_primitive *primitives;
} sunder_plugin;

#ifdef __cplusplus
extern "C" {
#endif
__attribute__((visibility("default"))) extern const sunder_plugin sunder_plugin_entry;
#ifdef __cplusplus
}
#endif
