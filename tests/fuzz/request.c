/* One line from a client of the service. */
#include "service/request.h"
#include "harness.h"

void fuzz(const char *text, size_t size)
{
    const sunder_service_policy policy = {sunder_options_initial(SUNDER_SERVE), (size_t)1 << 30};
    sunder_request request;
    sunder_error error = {0};
    const bool parsed =
        sunder_request_parse(&request, (sunder_line){text, size}, "line-1", &policy, &error);
    if (explained(parsed, &error) && request.kind == SUNDER_REQUEST_TASK)
        check_task(request.task);
    sunder_request_release(&request);
}
