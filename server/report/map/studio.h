/* studio.h - paints several charts at once, on as many threads as there are processors. */
#pragma once
#include "report/map/chart.h"

typedef struct Studio Studio;

Studio *studio_new(void);

/* Waits for the charts that have not been collected. */
void studio_free(Studio *studio);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Studio, studio_free)

/* Starts on a chart, by which `name` it is later collected. It keeps its own hold on the request's
 * parts. The View must stay as it is for as long as the Studio lasts. */
void studio_order(Studio *studio, gconstpointer name, const View *view,
                  const ChartRequest *request);

/* Waits for that chart, which is then the caller's. NULL if none was ordered. */
GBytes *studio_collect(Studio *studio, gconstpointer name);
