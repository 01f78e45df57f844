/* Weight files: what is written is read back, and nothing damaged is. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "learn/parameters.h"
#include "testing.h"

static sunder_buffer sample_file(void)
{
    float values[] = {1, -2, 0.5f, 0, 96, -0.125f};
    sunder_archive *archive = sunder_archive_new();
    sunder_archive_put_note(archive, "net", "a \"note\"");
    sunder_archive_put(archive, "net.half", &(sunder_tensor){1, 3, values, NULL}, SUNDER_F16);
    sunder_archive_put(archive, "net.full", &(sunder_tensor){2, 3, values, NULL}, SUNDER_F32);
    sunder_archive_put(archive, "nettle.brain", &(sunder_tensor){3, 2, values, NULL}, SUNDER_BF16);
    sunder_buffer file = {0};
    sunder_archive_print(&file, archive);
    sunder_archive_free(archive);
    return file;
}

/* From a copy of the exact size, so that a sanitizer sees any read beyond it. */
static bool parses(const char *bytes, size_t size, sunder_error *error)
{
    char *copy = memcpy(sunder_allocate(size, 1), bytes, size);
    sunder_archive *archive = sunder_archive_parse(copy, size, error);
    const bool parsed = archive != NULL;
    sunder_archive_free(archive);
    free(copy);
    return parsed;
}

TEST(a_group_survives_being_copied)
{
    sunder_buffer file = sample_file();
    sunder_error error;
    sunder_archive *whole = sunder_archive_parse(file.items, file.count, &error);
    sunder_archive *group = sunder_archive_new();
    sunder_archive_put_group(group, whole, "net");
    sunder_archive_free(whole);
    free(file.items);

    assert_string_equal(sunder_archive_note(group, "net"), "a \"note\"");
    sunder_arena arena = {0};
    sunder_tensor tensor = {.rows = 2, .columns = 3};
    assert_true(sunder_archive_get(group, "net.full", &arena, &tensor, &error));
    assert_true(tensor.values[1] == -2 && tensor.values[5] == -0.125f);
    assert_false(sunder_archive_get(group, "nettle.brain", &arena, &tensor, &error));
    assert_string_equal(error.message, "there is no tensor 'nettle.brain'");
    sunder_arena_release(&arena);
    sunder_archive_free(group);
}

TEST(declared_parameters_must_match_the_file)
{
    sunder_buffer file = sample_file();
    sunder_error error;
    sunder_archive *archive = sunder_archive_parse(file.items, file.count, &error);
    sunder_parameters parameters = {.group = "net", .source = archive};
    assert_true(sunder_parameter_declare(&parameters, "half", 1, 3, 0, 1)->values[2] == 0.5f);
    assert_false(parameters.failed);
    assert_null(sunder_parameter_declare(&parameters, "full", 3, 2, 0, 1)->values);
    sunder_parameter_declare(&parameters, "half", 1, 3, 0, 1);
    assert_true(parameters.failed);
    assert_string_equal(parameters.error.message,
                        "tensor 'net.full' is 2 by 3, but should be 3 by 2");
    sunder_parameters_release(&parameters);
    sunder_archive_free(archive);
    free(file.items);
}

TEST(any_other_length_is_refused)
{
    sunder_buffer file = sample_file();
    sunder_error error;
    for (size_t size = 0; size <= file.count + 1; size++)
        assert_int_equal(parses(file.items, size, &error), size == file.count);
    free(file.items);
}

TEST(any_flipped_bit_is_refused)
{
    sunder_buffer file = sample_file();
    sunder_error error;
    unsigned char *bytes = (unsigned char *)file.items;
    for (size_t bit = 0; bit < 8 * file.count; bit++) {
        bytes[bit / 8] ^= 1U << bit % 8;
        assert_false(parses(file.items, file.count, &error));
        bytes[bit / 8] ^= 1U << bit % 8;
    }
    free(file.items);
}

TEST(refusals_name_the_cause)
{
    static const char *const cases[][3] = {
        {"\"sunder_format\":\"1\"", "\"sunder_format\":\"2\"", "has format 2"},
        {"sunder_format", "others_format", "not Sunder's"},
        {"\"F16\"", "\"I16\"", "not a matrix of"},
        {"[1,3]", "[1,4]", "does not fit its shape"},
        {"[1,3]", "[3,1]", "checksum"},
        {"[30,42]", "[31,43]", "beyond its end"},
        {"net.full", "net.half", "two tensors"},
    };
    for (size_t i = 0; i < SUNDER_LENGTH(cases); i++) {
        sunder_buffer file = sample_file();
        char *place = strstr(file.items + 8, cases[i][0]);
        assert_non_null(place);
        for (const char *letter = cases[i][1]; *letter; letter++)
            *place++ = *letter;
        sunder_error error;
        assert_false(parses(file.items, file.count, &error));
        assert_non_null(strstr(error.message, cases[i][2]));
        free(file.items);
    }
}

static uint16_t encoded(float number, sunder_precision precision)
{
    uint16_t bits = 0;
    sunder_floats_encode(&bits, &number, 1, precision);
    return bits;
}

/* By the definition, for a format with so many bits of fraction. */
static double magnitude_of(unsigned bits, int fraction_bits)
{
    const int bias = (1 << (14 - fraction_bits)) - 1;
    const int exponent = (int)(bits >> fraction_bits);
    const double fraction = ldexp(bits % (1U << fraction_bits), -fraction_bits);
    return exponent ? ldexp(1 + fraction, exponent - bias) : ldexp(fraction, 1 - bias);
}

static void check_every_number(sunder_precision precision, int fraction_bits)
{
    const unsigned infinity = 0x8000 - (1U << fraction_bits);
    for (unsigned bits = 0; bits < 0x8000; bits++) {
        float pair[2];
        assert_int_equal(
            sunder_floats_decode(pair, (uint16_t[]){bits, bits | 0x8000}, 2, precision),
            bits < infinity);
        if (bits >= infinity)
            continue;
        const double number = magnitude_of(bits, fraction_bits);
        assert_true(pair[0] == number && pair[1] == -number);
        assert_int_equal(encoded(pair[1], precision), bits | 0x8000);
        const float middle = (float)((number + magnitude_of(bits + 1, fraction_bits)) / 2);
        assert_int_equal(encoded(nextafterf(middle, 0), precision), bits);
        assert_int_equal(encoded(middle, precision), bits + bits % 2);
        assert_int_equal(encoded(nextafterf(middle, INFINITY), precision), bits + 1);
    }
}

TEST(every_16_bit_number_converts_exactly)
{
    check_every_number(SUNDER_F16, 10);
    check_every_number(SUNDER_BF16, 7);
    assert_int_equal(encoded(1e30f, SUNDER_F16), 0x7c00);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_group_survives_being_copied),
        cmocka_unit_test(declared_parameters_must_match_the_file),
        cmocka_unit_test(any_other_length_is_refused),
        cmocka_unit_test(any_flipped_bit_is_refused),
        cmocka_unit_test(refusals_name_the_cause),
        cmocka_unit_test(every_16_bit_number_converts_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
