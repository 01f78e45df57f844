#include "service/channel.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

void sunder_channel_release(sunder_channel *channel)
{
    free(channel->input.items);
    free(channel->output.items);
}

static void drop_front(sunder_buffer *buffer, size_t size)
{
    if (size == 0)
        return;
    buffer->count -= size;
    memmove(buffer->items, buffer->items + size, buffer->count + 1);
}

void sunder_channel_read(sunder_channel *channel)
{
    drop_front(&channel->input, channel->taken);
    channel->scanned -= channel->taken;
    channel->taken = 0;

    char chunk[1 << 16];
    const ssize_t size = read(channel->in, chunk, sizeof chunk);
    if (size > 0) {
        sunder_buffer_add(&channel->input, chunk, (size_t)size);
    } else if (size == 0 || (errno != EAGAIN && errno != EINTR)) {
        channel->ended = true;
        if (channel->input.count > 0)
            sunder_buffer_text(&channel->input, "\n");
    }
}

bool sunder_channel_has_input(const sunder_channel *channel)
{
    return channel->scanned < channel->input.count;
}

bool sunder_channel_next(sunder_channel *channel, sunder_line *line)
{
    while (sunder_channel_has_input(channel)) {
        char *text = channel->input.items;
        const size_t count = channel->input.count;
        char *end = memchr(text + channel->scanned, '\n', count - channel->scanned);
        const size_t stop = end ? (size_t)(end - text) : count;
        channel->scanned = end ? stop + 1 : stop;
        *line = (sunder_line){text + channel->taken, stop - channel->taken};

        const bool reported = channel->skipping;
        const bool too_long = reported || line->length > channel->longest_line;
        if (!end && !too_long)
            return false;
        channel->taken = channel->scanned;
        channel->skipping = !end;
        if (too_long)
            line->text = NULL;
        else
            *end = '\0';
        if (!reported)
            return true;
    }
    return false;
}

/* Standard output is shared with other processes, so it cannot be made non-blocking. But a pipe
 * that poll finds ready takes PIPE_BUF bytes without waiting. */
static size_t write_some(sunder_channel *channel)
{
    if (poll(&(struct pollfd){.fd = channel->out, .events = POLLOUT}, 1, 0) <= 0)
        return 0;
    const size_t size = SUNDER_MIN(sunder_channel_unsent(channel), PIPE_BUF);
    const ssize_t written = write(channel->out, channel->output.items + channel->sent, size);
    if (written < 0 && errno != EAGAIN && errno != EINTR)
        channel->failure = errno;
    return written < 0 ? 0 : (size_t)written;
}

bool sunder_channel_flush(sunder_channel *channel)
{
    const size_t before = sunder_channel_unsent(channel);
    for (size_t written = 1; written && !channel->failure && sunder_channel_unsent(channel);) {
        written = write_some(channel);
        channel->sent += written;
    }
    const bool moved = sunder_channel_unsent(channel) < before;
    if (channel->failure)
        channel->sent = channel->output.count;
    if (channel->sent >= sunder_channel_unsent(channel)) {
        drop_front(&channel->output, channel->sent);
        channel->sent = 0;
    }
    return moved;
}
