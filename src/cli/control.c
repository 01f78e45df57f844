#include "cli/control.h"

#include "cli/interrupt.h"
#include "cli/output.h"
#include "service/connection.h"
#include "task/record.h"

typedef void describer(sunder_buffer *out, const cJSON *reply);

bool sunder_wants_control(const sunder_options *options)
{
    return options->cancel || options->cancel_all || options->status || options->shutdown;
}

static void describe_cancel(sunder_buffer *out, const cJSON *reply)
{
    sunder_buffer_format(out, "cancelled: %.0f\n", sunder_record_number(reply, "cancelled"));
}

static void describe_status(sunder_buffer *out, const cJSON *reply)
{
    static const char *const keys[] = {"ranks",    "clients", "unfinished",
                                       "finished", "refused", "seconds"};
    for (size_t i = 0; i < SUNDER_LENGTH(keys); i++)
        sunder_buffer_format(out, "%s%s: %.0f", i ? ", " : "", keys[i],
                             sunder_record_number(reply, keys[i]));
    const bool closing = cJSON_IsTrue(sunder_record_item(reply, "closing"));
    sunder_buffer_text(out, closing ? ", shutting down\n" : "\n");
}

/* `describe` is NULL if there is nothing to tell. */
static bool order(sunder_channel *channel, cJSON *command, bool json, describer *describe)
{
    sunder_line line;
    sunder_error error;
    cJSON *reply = sunder_connection_ask(channel, command, sunder_interrupted, &line, &error);
    if (!reply) {
        sunder_complain(&error);
        return false;
    }
    sunder_buffer text = {0};
    if (describe && json)
        sunder_buffer_format(&text, "%s\n", line.text);
    else if (describe)
        describe(&text, reply);
    cJSON_Delete(reply);
    return sunder_print(&text) == SUNDER_EXIT_DONE;
}

static bool cancel(sunder_channel *channel, const sunder_options *options)
{
    cJSON *command = sunder_request_command("cancel");
    cJSON_AddTrueToObject(command, "all");
    if (!options->cancel_all)
        cJSON_AddStringToObject(command, "task", options->cancel);
    return order(channel, command, options->json, describe_cancel);
}

static bool shut_down(sunder_channel *channel)
{
    if (!order(channel, sunder_request_command("shutdown"), false, NULL))
        return false;
    while (!channel->ended && !sunder_interrupted())
        sunder_connection_exchange(channel);
    return true;
}

sunder_exit sunder_control(sunder_channel *channel, const sunder_options *options)
{
    bool done = true;
    if (options->cancel || options->cancel_all)
        done = cancel(channel, options);
    if (done && options->status)
        done = order(channel, sunder_request_command("status"), options->json, describe_status);
    if (done && options->shutdown)
        done = shut_down(channel);
    return done ? SUNDER_EXIT_DONE : SUNDER_EXIT_TROUBLE;
}
