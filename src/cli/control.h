/* The options of submit that look at a service, or stop its work. */
#pragma once

#include "cli/command.h"
#include "service/channel.h"

bool sunder_wants_control(const sunder_options *options);

/* Cancels, then reports the status, then shuts down, as far as the options ask for each. */
sunder_exit sunder_control(sunder_channel *channel, const sunder_options *options);
