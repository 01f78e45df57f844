/* How the library reports bad input. */
#pragma once

typedef struct sunder_error {
    int line;   /* from 1; 0 when the cause has no place in a text */
    int column; /* from 1; 0 when only the line is known */
    char message[512];
} sunder_error;
