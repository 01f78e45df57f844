/* The even ranks solve one task while the odd ranks solve another.
 *
 *   mpicc client_mpi.c $(pkg-config --cflags --libs sunder-mpi) && mpirun -np 4 ./a.out
 */
#include <stdio.h>
#include <stdlib.h>
#include <sunder/sunder_mpi.h>

static const char *const tasks[] = {
    "{\"examples\": [{\"inputs\": [[2, 7, 4, -6, 1]], \"output\": [2, 4, -6]}]}",
    "{\"examples\": [{\"inputs\": [\"Ada Lovelace\"], \"output\": \"Lovelace\"},"
    "                {\"inputs\": [\"Alan Turing\"], \"output\": \"Turing\"}]}",
};

int main(int count, char **words)
{
    MPI_Init(&count, &words);
    int rank = 0;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm team = MPI_COMM_NULL;
    MPI_Comm_split(MPI_COMM_WORLD, rank % 2, rank, &team);

    sunder_error error;
    sunder_solver *solver = sunder_solver_new();
    sunder_outcome *outcome = sunder_solver_set_task(solver, tasks[rank % 2], &error)
                                  ? sunder_mpi_solve(solver, team, NULL, NULL, &error)
                                  : NULL;
    const char *program = outcome ? sunder_outcome_program(outcome, 0) : NULL;
    if (outcome)
        printf("rank %d: %s %s\n", rank, sunder_status_name(sunder_outcome_status(outcome)),
               program ? program : "");
    else
        fprintf(stderr, "rank %d: %s\n", rank, error.message);

    sunder_outcome_free(outcome);
    sunder_solver_free(solver);
    MPI_Comm_free(&team);
    MPI_Finalize();
    return program ? EXIT_SUCCESS : EXIT_FAILURE;
}
