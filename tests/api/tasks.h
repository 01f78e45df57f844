#pragma once

#define EVENS "{\"examples\": [{\"inputs\": [[2, 3, 4, 7, -6]], \"output\": [2, 4, -6]}]}"

/* No program of a size that could be reached. */
#define HOPELESS                                                            \
    "{\"dsl\": \"deepcoder\", \"examples\": ["                              \
    "{\"inputs\": [[1, 2, 3]], \"output\": [97, -41, 13, 89, 5, -77, 23]}," \
    "{\"inputs\": [[1, 2, 4]], \"output\": [-19, 61]},"                     \
    "{\"inputs\": [[2, 2, 3]], \"output\": [7, 101, -53, 31, 11]}]}"

/* A sunder_cancel that says yes once its count has run down. */
static inline bool count_down(void *left)
{
    return --*(int *)left < 0;
}
