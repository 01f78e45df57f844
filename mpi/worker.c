#include "mpi/worker.h"

#include <assert.h>
#include <malloc.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/machine.h"
#include "mpi/stint.h"

#define TURN_SECONDS 2e-3
/* Stints in their first turn go before the others, until none of those has had one for so long. */
#define LONGEST_NEGLECT 20e-3
/* Waking every millisecond would take 3% of a core on some machines. */
#define LONGEST_NAP 4e-3
#define MEMORY_CHECK_INTERVAL 1e-3
#define ROOM_FOR_ALL_MODELS ((size_t)256 << 20)

typedef struct slot {
    sunder_stint stint;
    double queued_at; /* when it began, or its last turn ended */
    double turn_ends; /* on the stint's own clock */
} slot;

struct sunder_worker {
    sunder_world *world;
    bool dismissed;
    slot slots[SUNDER_MAX_ASSIGNMENTS];
    sunder_shelf *shelf;
    sunder_meter meter;
    double elder_served_at; /* when a turn other than a first one last ended */
    double memory_checked_at;
    bool peak_is_past; /* the peak of memory is that of searches which have been freed */
};

#define EACH_SLOT(each, worker) \
    for (slot *each = (worker)->slots; each < (worker)->slots + SUNDER_MAX_ASSIGNMENTS; each++)

sunder_worker *sunder_worker_new(sunder_world *world, sunder_shelf *shelf)
{
    sunder_worker *worker = SUNDER_NEW(sunder_worker, 1);
    worker->world = world;
    worker->shelf = shelf;
    EACH_SLOT (each, worker)
        each->stint.world = world;
    return worker;
}

static bool is_idle(sunder_worker *worker)
{
    EACH_SLOT (each, worker)
        if (each->stint.number)
            return false;
    return true;
}

void sunder_worker_tidy(sunder_worker *worker)
{
    size_t memory = 0;
    EACH_SLOT (each, worker)
        if (sunder_stint_tidy(&each->stint))
            memory = each->stint.assignment.limits.memory;
    if (memory == 0 || !is_idle(worker))
        return;
    /* --memory sets aside room for one model. */
    if (worker->shelf->count > 1 && memory < ROOM_FOR_ALL_MODELS)
        sunder_shelf_shrink(worker->shelf);
    worker->peak_is_past = true;
}

void sunder_worker_expect_task(sunder_worker *worker)
{
    if (worker->peak_is_past && sunder_world_tenancy(worker->world) == SUNDER_OWNER)
        sunder_peak_memory_reset();
    worker->peak_is_past = false;
}

void sunder_worker_free(sunder_worker *worker)
{
    EACH_SLOT (each, worker)
        sunder_stint_release(&each->stint);
    free(worker);
}

/* Number 0 finds a free one. */
static slot *find_slot(sunder_worker *worker, uint64_t number)
{
    EACH_SLOT (each, worker)
        if (each->stint.number == number)
            return each;
    return NULL;
}

static void begin_assignment(sunder_worker *worker, sunder_message *message)
{
    sunder_worker_tidy(worker);
    sunder_worker_expect_task(worker);
    if (is_idle(worker))
        worker->meter = sunder_meter_now();
    slot *vacant = find_slot(worker, 0);
    assert(vacant);
    sunder_stint_begin(&vacant->stint, message, worker->shelf);
    vacant->queued_at = sunder_now();
    vacant->turn_ends = TURN_SECONDS;
}

static void obey(sunder_worker *worker, sunder_message *message)
{
    slot *meant = find_slot(worker, message->assignment);
    if (message->kind == SUNDER_DISMISS) {
        worker->dismissed = true;
        sunder_world_send(worker->world, 0, SUNDER_TO_COORDINATOR,
                          sunder_message_begin(SUNDER_FAREWELL, 0));
    } else if (message->kind == SUNDER_ASSIGN) {
        begin_assignment(worker, message);
    } else if (message->kind == SUNDER_STOP && meant) {
        sunder_stint_end(&meant->stint);
    } else if (message->kind == SUNDER_RELIMIT && meant) {
        sunder_limits *limits = &meant->stint.assignment.limits;
        sunder_unpack_bytes(&message->payload, limits, sizeof *limits);
    }
}

/* Each search keeps within --memory, but several together may not. As the process nears it, the
 * paused search that has least to lose makes room for the one that is growing. */
static void make_room(sunder_worker *worker, const sunder_stint *growing)
{
    sunder_stint *youngest = NULL;
    size_t memory = growing->assignment.limits.memory;
    EACH_SLOT (each, worker) {
        sunder_stint *stint = &each->stint;
        if (stint == growing || !stint->number || !stint->search)
            continue;
        memory = SUNDER_MAX(memory, stint->assignment.limits.memory);
        if (!youngest || stint->report.seconds < youngest->report.seconds)
            youngest = stint;
    }
    if (!youngest || worker->meter.wall - worker->memory_checked_at < MEMORY_CHECK_INTERVAL)
        return;
    worker->memory_checked_at = worker->meter.wall;
    if (sunder_resident_memory() < memory - memory / 8)
        return;
    youngest->report.evicted = true;
    sunder_stint_end(youngest);
    sunder_worker_tidy(worker);
    malloc_trim(0);
}

static bool is_newcomer(const slot *which)
{
    return which->stint.report.seconds < TURN_SECONDS;
}

static bool goes_before(const sunder_worker *worker, const slot *a, const slot *b)
{
    if (is_newcomer(a) == is_newcomer(b))
        return a->queued_at < b->queued_at;
    return is_newcomer(a) == (worker->meter.wall - worker->elder_served_at < LONGEST_NEGLECT);
}

/* Returns false if no stint can go on. */
static bool search_a_moment(sunder_worker *worker)
{
    slot *first = NULL;
    EACH_SLOT (each, worker)
        if (sunder_stint_can_step(&each->stint) && (!first || goes_before(worker, each, first)))
            first = each;
    if (!first)
        return false;
    make_room(worker, &first->stint);
    const bool elder = !is_newcomer(first);
    sunder_stint_step(&first->stint, &worker->meter);
    if (first->stint.report.seconds >= first->turn_ends) {
        first->turn_ends = first->stint.report.seconds + TURN_SECONDS;
        first->queued_at = worker->meter.wall;
        if (elder)
            worker->elder_served_at = worker->meter.wall;
    }
    return true;
}

bool sunder_worker_step(sunder_worker *worker)
{
    bool heard = false;
    sunder_message message;
    while (!worker->dismissed &&
           sunder_message_receive(worker->world, SUNDER_TO_WORKER, &message)) {
        obey(worker, &message);
        heard = true;
    }
    const bool searched = search_a_moment(worker);
    const double now = sunder_now();
    EACH_SLOT (each, worker)
        sunder_stint_keep_in_touch(&each->stint, now);
    return searched || heard;
}

void sunder_worker_serve(sunder_world *world)
{
    sunder_shelf shelf = {0};
    sunder_worker *worker = sunder_worker_new(world, &shelf);
    double idle_since = sunder_now();
    while (!worker->dismissed) {
        if (sunder_worker_step(worker)) {
            sunder_worker_tidy(worker);
            idle_since = sunder_now();
        } else {
            sunder_nap_up_to(LONGEST_NAP, idle_since);
        }
    }
    sunder_worker_free(worker);
    sunder_shelf_release(&shelf);
}
