#include "store/journal.h"

#include <errno.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "store/disk.h"

/* The ranks of a launcher that was killed take a moment to notice, and hold the lock till then. */
#define LOCK_PATIENCE 3.0
#define LOCK_RETRY_MICROSECONDS 20000

/* After a sync, the next waits this many times as long as it took. */
#define SYNC_REST 30
#define LONGEST_SYNC_REST 1.0

/* A file system without locks, as Lustre may be mounted, has to do without this safeguard. */
static bool lock(int file)
{
    const double deadline = sunder_now() + LOCK_PATIENCE;
    while (flock(file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
        if (sunder_now() > deadline)
            return false;
        usleep(LOCK_RETRY_MICROSECONDS);
    }
    return true;
}

bool sunder_journal_open(sunder_journal *journal, const char *path, sunder_error *error)
{
    *journal = (sunder_journal){.path = path};
    struct stat file;
    if (stat(path, &file) == 0 && !S_ISREG(file.st_mode))
        return sunder_fail(error, "cannot write to %s: not a regular file", path);
    journal->stream = fopen(path, "a+e");
    if (!journal->stream)
        return sunder_fail_to_write(error, path);
    if (!lock(fileno(journal->stream)))
        return sunder_fail(error, "%s is in use by another run", path);
    if (fstat(fileno(journal->stream), &file) != 0 || !sunder_sync_name(path))
        return sunder_fail_to_write(error, path);
    journal->size = (size_t)file.st_size;
    return true;
}

void sunder_journal_close(sunder_journal *journal)
{
    if (journal->stream)
        fclose(journal->stream);
}

static bool cut_to_whole_lines(const sunder_journal *journal)
{
    return ftruncate(fileno(journal->stream), (off_t)journal->size) == 0;
}

bool sunder_journal_replay(sunder_journal *journal, sunder_record_visitor *visit, void *context,
                           sunder_error *error)
{
    sunder_record_file file = {.stream = journal->stream, .name = journal->path};
    if (!sunder_record_file_read(&file, visit, context, error))
        return false;
    journal->size = file.intact;
    if (file.torn && !cut_to_whole_lines(journal))
        return sunder_fail_to_write(error, journal->path);
    return !file.unterminated ||
           sunder_journal_append(journal, &(sunder_buffer){.items = "\n", .count = 1}, error);
}

bool sunder_journal_append(sunder_journal *journal, const sunder_buffer *lines, sunder_error *error)
{
    if (!sunder_write_all(fileno(journal->stream), lines)) {
        sunder_fail_to_write(error, journal->path);
        cut_to_whole_lines(journal); /* if this fails too, the next replay does it */
        return false;
    }
    journal->size += lines->count;
    journal->unsynced = true;
    return true;
}

bool sunder_journal_sync(sunder_journal *journal, sunder_error *error)
{
    if (!journal->unsynced)
        return true;
    const double start = sunder_now();
    if (fdatasync(fileno(journal->stream)) != 0)
        return sunder_fail_to_write(error, journal->path);
    const double end = sunder_now();
    journal->unsynced = false;
    journal->sync_at = end + SUNDER_MIN(SYNC_REST * (end - start), LONGEST_SYNC_REST);
    return true;
}

bool sunder_journal_sync_if_due(sunder_journal *journal, sunder_error *error)
{
    return !journal->unsynced || sunder_now() < journal->sync_at ||
           sunder_journal_sync(journal, error);
}
