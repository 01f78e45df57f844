#pragma once

#include "task/settings.h"

/* Tries --dsl and --weights, so that a bad one is one usage error, not an error in every task. */
bool sunder_check_sources(const sunder_settings *settings, sunder_error *error);
