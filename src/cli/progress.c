#include "cli/progress.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <termios.h>
#include <unistd.h>

#include "cli/output.h"
#include "task/report.h"

#define ERASE_LINE "\r\033[K"
/* A line that wrapped could not be erased. */
#define WRAP_OFF "\033[?7l"
#define WRAP_ON "\033[?7h"

/* Whatever its own streams are, mpirun gives a rank a terminal for output and a pipe for errors.
 * So the one to ask is mpirun, which is the parent of the ranks on its node. Drawing straight on
 * its terminal also keeps the line from overtaking the records that it forwards. */
static int open_launcher_terminal(void)
{
    char path[64];
    snprintf(path, sizeof path, "/proc/%d/fd/%d", (int)getppid(), STDERR_FILENO);
    struct stat own;
    struct stat parent;
    if (!getenv("OMPI_COMM_WORLD_SIZE") || fstat(STDERR_FILENO, &own) != 0 ||
        !S_ISFIFO(own.st_mode) || stat(path, &parent) != 0 || !S_ISCHR(parent.st_mode))
        return -1;
    const int terminal = open(path, O_WRONLY | O_NOCTTY | O_CLOEXEC);
    /* Ranks run in the background, where TOSTOP would suspend one that writes. */
    struct termios modes;
    if (terminal < 0 || (tcgetattr(terminal, &modes) == 0 && !(modes.c_lflag & TOSTOP)))
        return terminal;
    close(terminal);
    return -1;
}

sunder_progress sunder_progress_open(void)
{
    const char *kind = getenv("TERM");
    if (kind && strcmp(kind, "dumb") == 0)
        return (sunder_progress){0};
    const int terminal = isatty(STDERR_FILENO)
                             ? fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1)
                             : open_launcher_terminal();
    return (sunder_progress){.terminal = SUNDER_MAX(terminal, 0)};
}

void sunder_progress_close(sunder_progress *progress)
{
    sunder_progress_erase(progress);
    if (progress->terminal)
        close(progress->terminal);
}

void sunder_progress_show(sunder_progress *progress, size_t number, const sunder_task *task,
                          const sunder_result *result)
{
    if (!progress->terminal)
        return;
    sunder_buffer line = {0};
    sunder_buffer_format(&line, "[%zu] ", number);
    sunder_print_inert(&line, task->name);
    sunder_buffer_format(&line, ": %.1f s, ", result->seconds);
    sunder_print_count(&line, (double)result->programs);
    sunder_buffer_text(&line, " programs");
    if (result->cost_reached > 0 && result->cost_reached < SUNDER_COST_INFINITE)
        sunder_buffer_format(&line, ", at %.1f bits", sunder_cost_bits(result->cost_reached));
    if (result->partial)
        sunder_buffer_format(&line, ", best fits %u of %u", result->partial->examples_passed,
                             task->examples.count);
    dprintf(progress->terminal, ERASE_LINE WRAP_OFF "%s" WRAP_ON, line.items);
    progress->showing = true;
    free(line.items);
}

void sunder_progress_erase(sunder_progress *progress)
{
    if (progress->showing)
        dprintf(progress->terminal, ERASE_LINE);
    progress->showing = false;
}
