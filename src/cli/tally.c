#include "cli/tally.h"

#include "base/clock.h"
#include "cli/interrupt.h"
#include "cli/output.h"

sunder_exit sunder_tally_conclude(const sunder_tally *tally, const sunder_options *options)
{
    if (!options->json && !options->quiet && tally->reported > 1)
        sunder_say("solved %zu of %zu tasks in %.2f s", tally->solved, tally->reported,
                   sunder_now() - tally->started_at);
    const bool all_solved =
        tally->solved == tally->reported && !tally->earlier_unsolved && !sunder_interrupted();
    return all_solved || !options->require_solved ? SUNDER_EXIT_DONE : SUNDER_EXIT_NO_ANSWER;
}
