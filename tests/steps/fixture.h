/* Problems for the step-wise search, with a network that has learned nothing. */
#pragma once

#include "guide/learner.h"
#include "guide/steps/stepwise.h"

/* It must not move. */
typedef struct fixture {
    sunder_dsl *dsl;
    sunder_learner *learner;
    sunder_task *task; /* if it came from a text */
    sunder_problem problem;
    sunder_judge judge;
    sunder_stepwise options;
    sunder_mission mission;
} fixture;

/* `dsl` is a name, or a DSL's text if it starts with "(". */
void fixture_init(fixture *f, const char *dsl);
void fixture_release(fixture *f);

/* Each replaces the problem. */
void fixture_pose(fixture *f, const sunder_examples *examples, sunder_bounds bounds);
void fixture_pose_text(fixture *f, const char *task, sunder_bounds bounds);

/* Runs the scout in steps of uneven allowance, until it ends or has made `limit` candidates, and
 * returns how many it made. */
uint64_t fixture_search(fixture *f, uint64_t limit);
