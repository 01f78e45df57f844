/* On three ranks: the last two are a team, and the first is one by itself. Any rank that fails
 * ends the job, which CMocka would leave waiting. */
#include <stdio.h>
#include <string.h>

#include "sunder/sunder_mpi.h"
#include "tasks.h"

#define CHECK(condition) check(condition, #condition, __LINE__)

static sunder_error error;

static void check(bool holds, const char *condition, int line)
{
    if (holds)
        return;
    fprintf(stderr, "line %d: %s is false; the last error was: %s\n", line, condition,
            error.message);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static int rank_in(MPI_Comm comm)
{
    int rank = 0;
    MPI_Comm_rank(comm, &rank);
    return rank;
}

/* Only the team's rank 0 is told the task. */
static sunder_outcome *solve(MPI_Comm team, const char *task, int *steps)
{
    sunder_solver *solver = sunder_solver_new();
    if (task && rank_in(team) == 0) {
        CHECK(sunder_solver_parse_dsl(
            solver, "own", "(primitives FILTER[EVEN] SORT SCAN1L[+] ZIPWITH[*] ZIPWITH[-])",
            &error));
        CHECK(sunder_solver_set_task(solver, task, &error));
    }
    sunder_outcome *outcome =
        sunder_mpi_solve(solver, team, steps ? count_down : NULL, steps, &error);
    sunder_solver_free(solver);
    return outcome;
}

static void check_solves(MPI_Comm team)
{
    sunder_outcome *outcome = solve(team, EVENS, NULL);
    CHECK(outcome && sunder_outcome_status(outcome) == SUNDER_SOLVED);
    CHECK(strcmp(sunder_outcome_program(outcome, 0), "(FILTER[EVEN] var0)") == 0);
    sunder_outcome_free(outcome);
}

static void test_errors_and_cancelling_reach_every_rank(MPI_Comm team)
{
    CHECK(!solve(team, NULL, NULL) && strstr(error.message, "at least one example"));
    sunder_outcome *outcome = solve(team, HOPELESS, &(int){200});
    CHECK(outcome && sunder_outcome_status(outcome) == SUNDER_INTERRUPTED);
    int size = 0;
    MPI_Comm_size(team, &size);
    char ranks[32];
    snprintf(ranks, sizeof ranks, "\"ranks\":%d,", size);
    CHECK(strstr(sunder_outcome_record(outcome), ranks));
    sunder_outcome_free(outcome);
}

/* With the tags that Sunder itself uses. */
static void test_messages_under_way_are_kept(MPI_Comm team, int partner)
{
    const int sent[] = {100, 101};
    MPI_Request requests[2];
    for (int tag = 0; tag < 2; tag++)
        MPI_Isend(&sent[tag], 1, MPI_INT, partner, tag, team, &requests[tag]);
    check_solves(team);
    for (int tag = 0; tag < 2; tag++) {
        int received = 0;
        MPI_Recv(&received, 1, MPI_INT, partner, tag, team, MPI_STATUS_IGNORE);
        CHECK(received == sent[tag]);
    }
    MPI_Waitall(2, requests, (MPI_Status[2]){0});
}

static void test_an_open_receive_gets_nothing(MPI_Comm team, int partner)
{
    int received = 0;
    MPI_Request request;
    MPI_Irecv(&received, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, team, &request);
    check_solves(team);
    MPI_Send(&(int){7}, 1, MPI_INT, partner, 0, team);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK(received == 7);
}

static void test_ranks_need_the_same_plugins(const char *plugin)
{
    if (rank_in(MPI_COMM_WORLD) != 1)
        CHECK(sunder_add_plugin(plugin, &error));
    CHECK(!solve(MPI_COMM_WORLD, EVENS, NULL) && strstr(error.message, "different plug-ins"));
    CHECK(sunder_add_plugin(plugin, &error));
    check_solves(MPI_COMM_WORLD);
}

int main(int count, char **words)
{
    CHECK(count == 2);
    CHECK(!solve(MPI_COMM_WORLD, NULL, NULL) && strstr(error.message, "MPI_Init"));
    MPI_Init(NULL, NULL);
    CHECK(!solve(MPI_COMM_NULL, NULL, NULL) && strstr(error.message, "MPI_COMM_NULL"));

    const int rank = rank_in(MPI_COMM_WORLD);
    MPI_Comm team = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank > 0, -rank, &team);
    const int partner = rank > 0 ? 1 - rank_in(team) : 0;
    test_errors_and_cancelling_reach_every_rank(team);
    test_messages_under_way_are_kept(team, partner);
    test_an_open_receive_gets_nothing(team, partner);
    MPI_Comm_free(&team);

    test_ranks_need_the_same_plugins(words[1]);
    MPI_Finalize();
    return 0;
}
