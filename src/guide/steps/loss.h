/* What the step-wise network learns to lower. */
#pragma once

#include "guide/steps/lesson.h"

/* As `loss` of a sunder_network. It walks each program in a random order, and at every state adds
 * the losses of the next statement, of the drop head, and of telling that statement's result from
 * those of a few that the network itself would try. */
const sunder_tensor *sunder_policy_loss(const sunder_policy *policy, sunder_tape *tape,
                                        const sunder_lesson *lessons, uint32_t count,
                                        sunder_random *random);
