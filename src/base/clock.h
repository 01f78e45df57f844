#pragma once

/* Seconds since some fixed moment. Never goes back. */
double sunder_now(void);

/* Seconds of processor time that this process has used. */
double sunder_cpu_time(void);
