/* The trainer on any number of ranks, against one rank by itself. Every rank runs every test. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "guide/train/deck.h"
#include "guide/train/trainer.h"
#include "mpi/startup.h"
#include "mpi/team.h"
#include "testing.h"

enum {
    FEATURES = 37,
    LESSONS = 150,
    STEPS = 12,
};

/* Logistic regression. A lesson is the features, and then the target. */
static void *create(const cJSON *description, sunder_parameters *parameters, sunder_error *error)
{
    (void)description, (void)error;
    sunder_dense *layer = SUNDER_NEW(sunder_dense, 1);
    *layer = sunder_dense_declare(parameters, "layer", FEATURES, 1, 1);
    return layer;
}

static const sunder_tensor *loss(const void *network, sunder_tape *tape,
                                 const sunder_lesson *lessons, uint32_t count,
                                 sunder_random *random)
{
    (void)random;
    const sunder_dense *layer = network;
    sunder_tensor *features = sunder_tape_input(tape, count, FEATURES);
    float *targets = sunder_tape_input(tape, count, 1)->values;
    for (uint32_t i = 0; i < count; i++) {
        memcpy(sunder_tensor_row(features, i), lessons[i].bytes, FEATURES * sizeof(float));
        targets[i] = ((const float *)lessons[i].bytes)[FEATURES];
    }
    return sunder_sigmoid_loss(tape, sunder_linear(tape, features, *layer), targets);
}

static cJSON *describe(const sunder_dsl *dsl)
{
    (void)dsl;
    return cJSON_CreateObject();
}

static const sunder_network regression = {
    .name = "regression", .describe = describe, .create = create, .free = free, .loss = loss};

static sunder_team everyone;
static sunder_team alone;

typedef struct pupil {
    sunder_syllabus syllabus;
    sunder_trainer *trainer;
} pupil;

/* The lessons are the same for any team. Each serves for validation too. */
static pupil *pupil_new(const sunder_team *team, uint32_t lessons, uint32_t batch, float scale)
{
    sunder_error error;
    pupil *self = SUNDER_NEW(pupil, 1);
    self->syllabus.learner = sunder_learner_new(&regression, NULL, 1, &error);
    for (uint32_t i = team->rank; i < lessons; i += team->size) {
        sunder_random random = sunder_random_stream(0, i);
        float lesson[FEATURES + 1];
        for (size_t j = 0; j < FEATURES; j++)
            lesson[j] = scale * (float)(sunder_random_fraction(&random) - 0.5);
        lesson[FEATURES] = (float)(lesson[0] > lesson[FEATURES - 1]);
        sunder_lessons_add(&self->syllabus.training, lesson, sizeof lesson);
        sunder_lessons_add(&self->syllabus.validation, lesson, sizeof lesson);
    }
    self->trainer =
        sunder_trainer_new(&self->syllabus, &(sunder_supply){.team = team},
                           (sunder_regimen){.batch = batch, .rate = 0.1}, STEPS, &error);
    assert_non_null(self->trainer);
    return self;
}

static void pupil_free(pupil *self)
{
    sunder_trainer_free(self->trainer);
    sunder_learner_free(self->syllabus.learner);
    sunder_syllabus_release(&self->syllabus);
    free(self);
}

static const sunder_training_report *train_until(pupil *self, uint64_t step)
{
    const sunder_training_report *report = sunder_trainer_report(self->trainer);
    sunder_error error;
    while (report->step < step)
        assert_true(sunder_trainer_step(self->trainer, &(sunder_wishes){0}, &error));
    sunder_trainer_validate(self->trainer);
    return report;
}

/* The bias follows the weights. */
static const float *parameters_of(const pupil *self)
{
    return self->syllabus.learner->parameters.list.items[0].tensor->values;
}

/* A batch holds all the lessons, so it cannot matter how they are dealt. */
static void compare_with_one_rank(uint32_t lessons)
{
    pupil *one = pupil_new(&alone, lessons, lessons, 4);
    pupil *many = pupil_new(&everyone, lessons, lessons, 4);
    const double first_loss = train_until(one, 1)->loss;
    assert_true(fabs(train_until(many, 1)->loss - first_loss) < 1e-4);
    const double last_loss = train_until(one, STEPS)->validation;
    assert_true(fabs(train_until(many, STEPS)->validation - last_loss) < 1e-4);
    assert_true(last_loss < first_loss / 2);
    for (size_t i = 0; i <= FEATURES; i++)
        assert_true(fabsf(parameters_of(many)[i] - parameters_of(one)[i]) < 1e-4);
    pupil_free(one);
    pupil_free(many);
}

TEST(ranks_together_learn_what_one_does)
{
    compare_with_one_rank(LESSONS);
}

TEST(a_rank_may_have_no_lessons)
{
    compare_with_one_rank(1);
}

TEST(a_restored_trainer_gives_the_same_bytes)
{
    for (uint64_t step = 1; step < STEPS; step += 3) {
        pupil *first = pupil_new(&everyone, LESSONS, 40, 4);
        train_until(first, step);
        sunder_archive *checkpoint = sunder_archive_new();
        sunder_trainer_save(first->trainer, everyone.rank == 0 ? checkpoint : NULL);
        sunder_buffer file = {0};
        sunder_archive_print(&file, checkpoint);
        sunder_archive_free(checkpoint);
        everyone.broadcast(&everyone, &file);

        sunder_error error;
        checkpoint = sunder_archive_parse(file.items, file.count, &error);
        pupil *second = pupil_new(&everyone, LESSONS, 40, 4);
        assert_true(sunder_trainer_restore(second->trainer, checkpoint, &error));
        train_until(first, STEPS);
        train_until(second, STEPS);
        assert_memory_equal(parameters_of(first), parameters_of(second),
                            (FEATURES + 1) * sizeof(float));
        sunder_archive_free(checkpoint);
        free(file.items);
        pupil_free(first);
        pupil_free(second);
    }
}

TEST(one_rank_wishes_for_all)
{
    pupil *self = pupil_new(&everyone, LESSONS, 8, 4);
    sunder_wishes wishes = {.stop = everyone.rank == everyone.size - 1};
    sunder_error error;
    assert_true(sunder_trainer_step(self->trainer, &wishes, &error));
    assert_true(wishes.stop && !wishes.save);
    pupil_free(self);
}

TEST(divergence_fails_on_every_rank)
{
    pupil *self = pupil_new(&everyone, LESSONS, 8, everyone.rank == 0 ? 1e30f : 1);
    sunder_error error;
    assert_false(sunder_trainer_step(self->trainer, &(sunder_wishes){0}, &error));
    assert_non_null(strstr(error.message, "diverged at step 1"));
    pupil_free(self);
}

TEST(a_deck_deals_each_lesson_once_a_pass_in_even_batches)
{
    enum {
        PILES = 10,
        BATCHES = LESSONS / PILES
    };
    sunder_lessons lessons = {0};
    for (size_t i = 0; i < LESSONS; i++)
        sunder_lessons_add(&lessons, (char[LESSONS]){0}, i * 7 % LESSONS);
    const sunder_deck deck = sunder_deck_make(&lessons, PILES, 1, &lessons.arena);
    size_t draws[LESSONS] = {0};
    for (size_t batch = 0; batch < 3 * BATCHES; batch++)
        for (uint32_t pile = 0; pile < PILES; pile++) {
            const size_t size = sunder_deck_draw(&deck, batch, pile).size;
            assert_int_equal(size / BATCHES, pile);
            assert_int_equal(draws[size]++, batch / BATCHES);
        }
    sunder_syllabus_release(&(sunder_syllabus){.training = lessons});
}

int main(void)
{
    sunder_error error;
    sunder_world *world = sunder_world_open(&error);
    sunder_world *solitude = sunder_world_alone();
    everyone = sunder_team_of(world);
    alone = sunder_team_of(solitude);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ranks_together_learn_what_one_does),
        cmocka_unit_test(a_rank_may_have_no_lessons),
        cmocka_unit_test(a_restored_trainer_gives_the_same_bytes),
        cmocka_unit_test(one_rank_wishes_for_all),
        cmocka_unit_test(divergence_fails_on_every_rank),
        cmocka_unit_test(a_deck_deals_each_lesson_once_a_pass_in_even_batches),
    };
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    sunder_world_free(solitude);
    sunder_world_close(world, failures);
    return failures;
}
