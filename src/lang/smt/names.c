#include "lang/smt/names.h"

#include <fnmatch.h>
#include <string.h>

#include "base/memory.h"

/* Of the meanings of one name, the first that fits the arguments counts. */
static const sunder_smt_name names[] = {
    /* Core */
    {.name = "not"},
    {.name = "and", .form = SUNDER_SMT_LIST},
    {.name = "or", .form = SUNDER_SMT_LIST},
    {.name = "xor", .form = SUNDER_SMT_LEFT},
    {.name = "=>", .form = SUNDER_SMT_RIGHT},
    {.name = "ite", .operation = "if"},
    {.name = "=", .form = SUNDER_SMT_CHAIN, .operation = "str.="},
    {.name = "=", .form = SUNDER_SMT_CHAIN, .operation = "eq?", .type = "t0 -> t0 -> bool"},
    {.name = "distinct", .form = SUNDER_SMT_PAIRWISE, .operation = "str.distinct"},
    {.name = "distinct", .form = SUNDER_SMT_PAIRWISE, .type = "t0 -> t0 -> bool"},

    /* Ints */
    {.name = "-", .operation = "neg"},
    {.name = "-", .form = SUNDER_SMT_LEFT},
    {.name = "+", .form = SUNDER_SMT_LEFT},
    {.name = "*", .form = SUNDER_SMT_LEFT},
    {.name = "div", .form = SUNDER_SMT_LEFT},
    {.name = "mod", .operation = "int.mod"},
    {.name = "abs"},
    {.name = "<", .form = SUNDER_SMT_CHAIN},
    {.name = "<=", .form = SUNDER_SMT_CHAIN},
    {.name = ">", .form = SUNDER_SMT_CHAIN},
    {.name = ">=", .form = SUNDER_SMT_CHAIN},
    {.name = "divisible", .index_count = 1, .operation = "is-mod", .type = "int -> bool"},

    /* Strings */
    {.name = "str.++", .form = SUNDER_SMT_LEFT},
    {.name = "str.<", .form = SUNDER_SMT_CHAIN},
    {.name = "str.<=", .form = SUNDER_SMT_CHAIN},
    {.name = "str.len"},
    {.name = "str.at"},
    {.name = "str.substr"},
    {.name = "str.prefixof"},
    {.name = "str.suffixof"},
    {.name = "str.contains"},
    {.name = "str.indexof"},
    {.name = "str.replace"},
    {.name = "str.replace_all"},
    {.name = "str.is_digit"},
    {.name = "str.to_int"},
    {.name = "str.from_int"},
    {.name = "str.to_code"},
    {.name = "str.from_code"},
    {.name = "str.rev"},
    {.name = "str.to_lower"},
    {.name = "str.to_upper"},

    /* Bit-vectors */
    {.name = "bvand", .form = SUNDER_SMT_LEFT},
    {.name = "bvor", .form = SUNDER_SMT_LEFT},
    {.name = "bvxor", .form = SUNDER_SMT_LEFT},
    {.name = "bvadd", .form = SUNDER_SMT_LEFT},
    {.name = "bvmul", .form = SUNDER_SMT_LEFT},
    {.name = "concat", .form = SUNDER_SMT_LEFT},
    {.name = "extract", .index_count = 2},
    {.name = "zero_extend", .index_count = 1},
    {.name = "sign_extend", .index_count = 1},
    {.name = "repeat", .index_count = 1},
    {.name = "rotate_left", .index_count = 1},
    {.name = "rotate_right", .index_count = 1},
    {.name = "int2bv", .index_count = 1},
    {.name = "bvnot"},
    {.name = "bvneg"},
    {.name = "bvnand"},
    {.name = "bvnor"},
    {.name = "bvxnor"},
    {.name = "bvsub"},
    {.name = "bvudiv"},
    {.name = "bvurem"},
    {.name = "bvsdiv"},
    {.name = "bvsrem"},
    {.name = "bvsmod"},
    {.name = "bvshl"},
    {.name = "bvlshr"},
    {.name = "bvashr"},
    {.name = "bvult"},
    {.name = "bvule"},
    {.name = "bvugt"},
    {.name = "bvuge"},
    {.name = "bvslt"},
    {.name = "bvsle"},
    {.name = "bvsgt"},
    {.name = "bvsge"},
    {.name = "bvcomp"},
    {.name = "bvredor"},
    {.name = "bvredand"},
    {.name = "bv2nat"},

    /* From SyGuS v1, cvc4 and SMT-LIB 2.7 */
    {.name = "iff", .operation = "eq?", .type = "bool -> bool -> bool"},
    {.name = "xnor", .operation = "eq?", .type = "bool -> bool -> bool"},
    {.name = "nand"},
    {.name = "nor"},
    {.name = "str.to.int", .operation = "str.to_int"},
    {.name = "int.to.str", .operation = "str.from_int"},
    {.name = "str.replaceall", .operation = "str.replace_all"},
    {.name = "str.code", .operation = "str.to_code"},
    {.name = "str.tolower", .operation = "str.to_lower"},
    {.name = "str.toupper", .operation = "str.to_upper"},
    {.name = "ubv_to_int", .operation = "bv2nat"},
    {.name = "int_to_bv", .index_count = 1, .operation = "int2bv"},
    {.name = "nat2bv", .index_count = 1, .operation = "int2bv"},
};

const sunder_smt_name *sunder_smt_next_meaning(const char *name, const sunder_smt_name *previous)
{
    for (size_t i = previous ? (size_t)(previous - names) + 1 : 0; i < SUNDER_LENGTH(names); i++)
        if (strcmp(names[i].name, name) == 0)
            return &names[i];
    return NULL;
}

const char *sunder_smt_unsupported_theory(const char *name)
{
    static const struct {
        const char *theory;
        const char *patterns[5];
    } theories[] = {
        {"regular expressions", {"re.*", "str.*[._]re", "str.*_re_all"}},
        {"reals", {"/", "to_real", "to_int", "is_int"}},
        {"floating-point numbers", {"fp", "fp.*", "to_fp*"}},
        {"arrays", {"select", "store"}},
        {"sequences", {"seq.*"}},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(theories); i++)
        for (const char *const *pattern = theories[i].patterns; *pattern; pattern++)
            if (fnmatch(*pattern, name, 0) == 0)
                return theories[i].theory;
    return NULL;
}
