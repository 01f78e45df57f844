/* Which key goes to which host. These tests only parse: nothing is connected to. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "llm/endpoint.h"

/* "refused", "none" or the key. */
static void assert_key(const char *url, const char *variable, const char *expected)
{
    sunder_endpoint endpoint;
    sunder_error error;
    if (sunder_endpoint_parse(&endpoint, url, variable, &error))
        assert_string_equal(endpoint.key ? endpoint.key : "none", expected);
    else
        assert_string_equal("refused", expected);
    sunder_endpoint_release(&endpoint);
}

static void test_openai_key_goes_only_to_openai(void **state)
{
    (void)state;
    setenv("OPENAI_API_KEY", "for-openai", 1);
    assert_key("https://api.openai.com/v1", NULL, "for-openai");
    assert_key("HTTPS://API.OpenAI.com", NULL, "for-openai");
    assert_key("http://api.openai.com/v1", NULL, "none");
    assert_key("https://api.openai.com.example/v1", NULL, "none");
    assert_key("https://llm.example/api.openai.com", NULL, "none");
    assert_key("https://api.openai.com@llm.example/", NULL, "refused");
    unsetenv("OPENAI_API_KEY");
    assert_key("https://api.openai.com/v1", NULL, "refused");
}

static void test_a_key_travels_in_the_clear_only_on_loopback(void **state)
{
    (void)state;
    setenv("LLM_KEY", "named", 1);
    assert_key("https://llm.example/v1", "LLM_KEY", "named");
    assert_key("http://localhost:8080", "LLM_KEY", "named");
    assert_key("http://127.3.2.1/v1", "LLM_KEY", "named");
    assert_key("http://[::1]:8080/v1", "LLM_KEY", "named");
    assert_key("http://llm.example/v1", "LLM_KEY", "refused");
    assert_key("http://127.0.0.1.example/v1", "LLM_KEY", "refused");
    assert_key("http://localhost.example/v1", "LLM_KEY", "refused");
    assert_key("http://192.0.2.1/v1", "LLM_KEY", "refused");
    assert_key("http://llm.example/v1", NULL, "none");
}

static void test_only_web_addresses_are_taken(void **state)
{
    (void)state;
    const char *const urls[] = {"file:///tasks", "ftp://llm.example", "localhost:8080", "http://"};
    for (size_t i = 0; i < SUNDER_LENGTH(urls); i++)
        assert_key(urls[i], NULL, "refused");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_openai_key_goes_only_to_openai),
        cmocka_unit_test(test_a_key_travels_in_the_clear_only_on_loopback),
        cmocka_unit_test(test_only_web_addresses_are_taken),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
