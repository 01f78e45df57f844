#include <string.h>
#include <unistd.h>

#include "guide/guidance.h"
#include "guide/learner.h"
#include "lang/identity.h"
#include "testing.h"

static sunder_settings settings_for(sunder_method method, const char *model)
{
    return (sunder_settings){
        .weights = "uniform",
        .search = {.method = method, .prune = true, .max_cost = SUNDER_COST_INFINITE},
        .guidance.model = model,
    };
}

/* Of one untrained network, or of none. */
static void write_model(char *path, const sunder_dsl *dsl, const sunder_network *network)
{
    sunder_archive *archive = sunder_archive_new();
    sunder_archive_put_note(archive, SUNDER_NOTE_DSL, dsl->name);
    sunder_archive_put_note(archive, SUNDER_NOTE_IDENTITY, sunder_dsl_identity(dsl).text);
    if (network) {
        sunder_learner *learner = sunder_learner_new(network, dsl, 0, &(sunder_error){0});
        sunder_learner_store(learner, archive);
        sunder_learner_free(learner);
    }
    sunder_buffer bytes = {0};
    sunder_archive_print(&bytes, archive);
    const int file = mkstemp(path);
    assert_int_equal(write(file, bytes.items, bytes.count), bytes.count);
    close(file);
    free(bytes.items);
    sunder_archive_free(archive);
}

/* All zeros if the model is refused. */
static sunder_portfolio portfolio_with(const sunder_network *network, sunder_method method,
                                       sunder_error *error)
{
    char path[] = "/tmp/sunder-model-XXXXXX";
    sunder_dsl *dsl = sunder_dsl_load("deepcoder", error);
    write_model(path, dsl, network);
    const sunder_settings settings = settings_for(method, path);
    sunder_shelf shelf = {0};
    sunder_guidance guidance;
    const bool chosen = sunder_guidance_choose(&guidance, &shelf, &settings, dsl, error);
    sunder_shelf_release(&shelf);
    sunder_dsl_free(dsl);
    unlink(path);
    return chosen ? guidance.portfolio : (sunder_portfolio){0};
}

/* Frees the DSL. */
static sunder_portfolio usual_portfolio(sunder_dsl *dsl)
{
    const sunder_settings settings = settings_for(SUNDER_ALL_METHODS, NULL);
    sunder_shelf shelf = {0};
    sunder_guidance guidance;
    assert_true(sunder_guidance_choose(&guidance, &shelf, &settings, dsl, &(sunder_error){0}));
    sunder_shelf_release(&shelf);
    sunder_dsl_free(dsl);
    return guidance.portfolio;
}

TEST(no_part_goes_to_a_network_that_the_model_lacks)
{
    sunder_error error;
    const sunder_portfolio rules =
        portfolio_with(&sunder_rules_network, SUNDER_ALL_METHODS, &error);
    assert_true(rules.predicted == SUNDER_USUAL_TRUST && rules.stepwise == 0);
    const sunder_portfolio steps =
        portfolio_with(&sunder_steps_network, SUNDER_ALL_METHODS, &error);
    assert_true(steps.predicted == 0 && steps.stepwise == SUNDER_USUAL_TRUST);
    assert_true(usual_portfolio(sunder_dsl_load("list", &error)).stepwise == 0);
}

TEST(a_model_that_could_not_guide_is_refused)
{
    sunder_error error = {0};
    portfolio_with(&sunder_steps_network, SUNDER_HEAP, &error);
    assert_non_null(strstr(error.message, "needs a rule predictor"));
    portfolio_with(NULL, SUNDER_ALL_METHODS, &error);
    assert_non_null(strstr(error.message, "no finished network"));
}

TEST(a_namesake_of_a_built_in_dsl_does_not_get_its_model)
{
    const sunder_portfolio portfolio =
        usual_portfolio(sunder_dsl_parse("list", "(primitives + *)", &(sunder_error){0}));
    assert_true(portfolio.predicted == 0 && portfolio.stepwise == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_part_goes_to_a_network_that_the_model_lacks),
        cmocka_unit_test(a_model_that_could_not_guide_is_refused),
        cmocka_unit_test(a_namesake_of_a_built_in_dsl_does_not_get_its_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
