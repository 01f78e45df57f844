#include "cli/scoreboard.h"

#include "base/clock.h"
#include "cli/interrupt.h"
#include "cli/output.h"

sunder_exit sunder_scoreboard_conclude(const sunder_scoreboard *scoreboard,
                                       const sunder_options *options)
{
    if (!options->json && !options->quiet && scoreboard->reported > 1)
        sunder_say("solved %zu of %zu tasks in %.2f s", scoreboard->solved, scoreboard->reported,
                   sunder_now() - scoreboard->started_at);
    const bool all_solved = scoreboard->solved == scoreboard->reported &&
                            !scoreboard->earlier_unsolved && !sunder_interrupted();
    return all_solved || !options->require_solved ? SUNDER_EXIT_DONE : SUNDER_EXIT_NO_ANSWER;
}
