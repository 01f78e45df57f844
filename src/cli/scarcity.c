#include "cli/scarcity.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <ucontext.h>
#include <unistd.h>

#include "base/memory.h"
#include "cli/command.h"

#define USUAL_STACK ((size_t)8 << 20)

/* makecontext passes no pointers. */
static struct {
    int (*work)(int count, char **words);
    int count;
    char **words;
    int status;
} call;

static void make_call(void)
{
    call.status = call.work(call.count, call.words);
}

/* Sunder and GMP both abort straight after the allocation that failed. */
static void explain_abort(int number)
{
    static const char message[] =
        "sunder: the system refused more memory; raise ulimit -v, or lower --memory\n";
    (void)number;
    if (errno == ENOMEM && write(STDERR_FILENO, message, sizeof message - 1) > 0)
        _exit(SUNDER_EXIT_TROUBLE);
}

static void make_call_on(void *stack)
{
    ucontext_t outside;
    ucontext_t inside;
    getcontext(&inside);
    inside.uc_stack = (stack_t){.ss_sp = stack, .ss_size = USUAL_STACK};
    inside.uc_link = &outside;
    makecontext(&inside, make_call, 0);
    swapcontext(&outside, &inside);
}

int sunder_run_despite_scarcity(int (*work)(int count, char **words), int count, char **words)
{
    sigaction(SIGABRT, &(struct sigaction){.sa_handler = explain_abort}, NULL);
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur >= USUAL_STACK)
        return work(count, words);
    call.work = work;
    call.count = count;
    call.words = words;
    void *stack = sunder_allocate(USUAL_STACK, 1);
    make_call_on(stack);
    free(stack);
    return call.status;
}
