#include "guide/train/syllabus.h"

#include <stdlib.h>
#include <xxhash.h>

enum {
    HOLD_OUT_EVERY = 20,
    MOST_HELD_OUT = 1000,     /* tasks, over all ranks */
    TASKS_TO_FORECAST = 1000, /* after so many, their size tells that of the rest */
    PARCEL_SIZE = 1 << 20,
};

static void release_lessons(sunder_lessons *lessons)
{
    free(lessons->list.items);
    sunder_arena_release(&lessons->arena);
    *lessons = (sunder_lessons){0};
}

void sunder_syllabus_release(sunder_syllabus *syllabus)
{
    release_lessons(&syllabus->training);
    release_lessons(&syllabus->validation);
}

bool sunder_syllabus_has_lessons(const sunder_syllabus *syllabus, const sunder_team *team,
                                 sunder_error *error)
{
    double tasks[] = {(double)syllabus->tasks, (double)syllabus->barren_tasks};
    team->sum(team, tasks, SUNDER_LENGTH(tasks));
    return tasks[0] > 0 ||
           sunder_fail(error, "the network '%s' can learn from none of the %.0f tasks",
                       syllabus->learner->kind->name, tasks[1]);
}

/* Replaces `lessons` with those of the task that has this number among all ranks'. */
static void teach(const sunder_syllabus *syllabus, const sunder_supply *supply,
                  const sunder_sample *sample, uint64_t number, sunder_lessons *lessons)
{
    lessons->list.count = 0;
    sunder_arena_reset(&lessons->arena);
    sunder_random random = sunder_random_stream(~supply->seed, number);
    const sunder_learner *learner = syllabus->learner;
    learner->kind->teach(learner->network, supply->dsl, sample, &random, lessons);
}

static void take(sunder_syllabus *syllabus, const sunder_team *team, const sunder_lesson *lessons,
                 size_t count)
{
    ++*(count ? &syllabus->tasks : &syllabus->barren_tasks);
    const bool held_out =
        syllabus->tasks % HOLD_OUT_EVERY == 0 &&
        syllabus->tasks / HOLD_OUT_EVERY <= sunder_team_portion(team, MOST_HELD_OUT);
    for (const sunder_lesson *lesson = lessons; lesson < lessons + count; lesson++) {
        sunder_lessons_add(held_out ? &syllabus->validation : &syllabus->training, lesson->bytes,
                           lesson->size);
        syllabus->digest = XXH3_64bits_withSeed(lesson->bytes, lesson->size, syllabus->digest);
    }
}

/* Whether there is memory for `growth` times the lessons so far. */
static bool has_room(const sunder_syllabus *syllabus, double growth, sunder_error *error)
{
    const sunder_lessons *lessons = &syllabus->training;
    const size_t used = lessons->arena.size - lessons->arena.room +
                        2 * lessons->list.count * sizeof(sunder_lesson); /* with their deck */
    const double needed = growth * (double)used;
    return needed <= (double)syllabus->memory ||
           sunder_fail(
               error,
               "the lessons of '%s' need at least %.1f MiB a rank, and have %.1f; use fewer "
               "tasks, more ranks or more --memory",
               syllabus->learner->kind->name, needed / 0x1p20, (double)syllabus->memory / 0x1p20);
}

bool sunder_syllabus_generate(sunder_syllabus *syllabus, const sunder_supply *supply,
                              const sunder_generator_options *options, uint64_t tasks,
                              sunder_error *error)
{
    const sunder_team *team = supply->team;
    const uint64_t own = sunder_team_portion(team, tasks);
    /* `generate` uses the low streams, so that its tasks can test a model of the same seed. */
    sunder_generator *generator =
        sunder_generator_new(supply->dsl, options, supply->seed, ~(uint64_t)team->rank, error);
    sunder_lessons lessons = {0};
    bool going = generator != NULL;
    for (uint64_t made = 1; going && made <= own && !supply->interrupted(); made++) {
        const sunder_sample *sample = sunder_generator_next(generator, error);
        if (sample) {
            teach(syllabus, supply, sample, made * team->size + team->rank, &lessons);
            take(syllabus, team, lessons.list.items, lessons.list.count);
        }
        const double growth = made == TASKS_TO_FORECAST ? (double)own / (double)made : 1;
        going = sample && has_room(syllabus, growth, error);
    }
    release_lessons(&lessons);
    sunder_generator_free(generator);
    return team->all_succeed(team, going, error);
}

/* Reading goes by parcels, which hold for each task and then each network a count of lessons, and
 * the size and bytes of each. */
typedef struct dealer {
    sunder_syllabus *syllabuses;
    size_t count;
    const sunder_supply *supply;
    uint64_t packed; /* tasks */
    uint64_t dealt;
    sunder_buffer parcel;
    sunder_lessons lessons;
} dealer;

static bool pack_task(dealer *self, const sunder_task *task, sunder_error *error)
{
    sunder_arena arena = {0};
    sunder_sample sample;
    const bool usable = sunder_sample_of_task(task, self->supply->dsl, &arena, &sample, error) ||
                        sunder_fail_in(error, task->name);
    for (size_t i = 0; usable && i < self->count; i++) {
        teach(&self->syllabuses[i], self->supply, &sample, self->packed, &self->lessons);
        sunder_pack_word(&self->parcel, self->lessons.list.count);
        for (size_t j = 0; j < self->lessons.list.count; j++) {
            const sunder_lesson lesson = self->lessons.list.items[j];
            sunder_pack_word(&self->parcel, lesson.size);
            sunder_buffer_add(&self->parcel, lesson.bytes, lesson.size);
        }
    }
    self->packed++;
    sunder_arena_release(&arena);
    return usable;
}

static bool fill_parcel(dealer *self, sunder_reader *reader, sunder_error *error)
{
    sunder_reading reading;
    while (self->parcel.count < PARCEL_SIZE && !self->supply->interrupted() &&
           sunder_reader_next(reader, &reading)) {
        if (!reading.task) {
            *error = reading.error;
            return self->supply->interrupted(); /* a signal makes a read fail */
        }
        const bool packed = pack_task(self, reading.task, error);
        sunder_task_free(reading.task);
        if (!packed)
            return false;
    }
    return true;
}

static bool take_from_parcel(dealer *self, sunder_error *error)
{
    const sunder_team *team = self->supply->team;
    sunder_cursor in = {self->parcel.items, self->parcel.items + self->parcel.count};
    for (; in.next < in.end; self->dealt++)
        for (size_t i = 0; i < self->count; i++) {
            self->lessons.list.count = 0;
            for (uint64_t left = sunder_unpack_word(&in); left > 0; left--) {
                const size_t size = sunder_unpack_word(&in);
                SUNDER_PUSH(&self->lessons.list, (sunder_lesson){in.next, size});
                in.next += size;
            }
            if (self->dealt % team->size == team->rank)
                take(&self->syllabuses[i], team, self->lessons.list.items,
                     self->lessons.list.count);
            if (!has_room(&self->syllabuses[i], 1, error))
                return false;
        }
    return true;
}

bool sunder_syllabuses_read(sunder_syllabus *syllabuses, size_t count, const sunder_supply *supply,
                            sunder_reader *reader, sunder_error *error)
{
    const sunder_team *team = supply->team;
    dealer self = {.syllabuses = syllabuses, .count = count, .supply = supply};
    bool going = true;
    do {
        self.parcel.count = 0;
        const bool filled = !reader || fill_parcel(&self, reader, error);
        team->broadcast(team, &self.parcel);
        going = team->all_succeed(team, filled && take_from_parcel(&self, error), error);
    } while (going && self.parcel.count >= PARCEL_SIZE);
    free(self.parcel.items);
    release_lessons(&self.lessons);
    return going;
}
