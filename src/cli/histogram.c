#include "cli/histogram.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    BAR_WIDTH = 20
};

/* The shares of one side of a histogram. */
typedef struct side {
    const uint64_t *counts;
    uint64_t total;
    uint64_t largest;
} side;

static side side_of(const uint64_t *counts)
{
    side made = {counts, 0, 0};
    for (uint32_t bin = 0; bin < SUNDER_SALIENT_BINS; bin++) {
        made.total += counts[bin];
        made.largest = SUNDER_MAX(made.largest, counts[bin]);
    }
    return made;
}

static void print_bar(sunder_buffer *out, side from, uint32_t bin, int width)
{
    const double count = (double)from.counts[bin];
    sunder_buffer_format(out, " %5.1f%% %-*.*s", 100 * count / (double)from.total, width,
                         (int)(BAR_WIDTH * count / (double)from.largest + 0.5),
                         "####################");
}

static void print_bin(sunder_buffer *out, sunder_salient salient, uint32_t bin)
{
    const uint64_t start = sunder_salient_bin_start(salient, bin);
    const uint64_t end = sunder_salient_bin_start(salient, bin + 1);
    char last[sizeof "..18446744073709551615"] = "";
    if (end == UINT64_MAX)
        snprintf(last, sizeof last, "..");
    else if (end > start + 1)
        snprintf(last, sizeof last, "..%" PRIu64, end - 1);
    sunder_buffer_format(out, "%9" PRIu64 "%-6s", start, last);
}

static void print_histogram(sunder_buffer *out, const sunder_homogenizer *homogenizer,
                            sunder_salient salient)
{
    const side drawn = side_of(homogenizer->histograms[salient].drawn);
    const side kept = side_of(homogenizer->histograms[salient].kept);
    if (kept.total == 0)
        return;
    sunder_buffer_format(out, "%-15s %" PRIu64 " drawn", sunder_salient_names[salient],
                         drawn.total);
    if (homogenizer->salients)
        sunder_buffer_format(out, ", %" PRIu64 " kept%s", kept.total,
                             homogenizer->salients >> salient & 1 ? " (homogenized)" : "");
    for (uint32_t bin = 0; bin < SUNDER_SALIENT_BINS; bin++) {
        if (drawn.counts[bin] == 0)
            continue;
        sunder_buffer_text(out, "\n");
        print_bin(out, salient, bin);
        print_bar(out, drawn, bin, homogenizer->salients ? BAR_WIDTH : 0);
        if (homogenizer->salients)
            print_bar(out, kept, bin, 0);
    }
    sunder_buffer_text(out, "\n");
}

void sunder_show_histograms(const sunder_homogenizer *homogenizer)
{
    sunder_buffer text = {0};
    for (sunder_salient salient = 0; salient < SUNDER_SALIENT_COUNT; salient++)
        print_histogram(&text, homogenizer, salient);
    fwrite(text.items, 1, text.count, stderr);
    free(text.items);
}
