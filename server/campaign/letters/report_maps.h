/* report_maps.h - chooses, paints and stores the maps that go with a mailing of reports. A picture
 * that several readers get is painted once. */
#pragma once
#include "campaign/core/seat.h"
#include "report/report.h"

typedef struct ReportMaps ReportMaps;

ReportMaps *report_maps_new(const Templates *templates);
void report_maps_free(ReportMaps *maps);

/* Chooses a reader's maps, and sets their content ids in *reader. He gets one of his action, and a
 * second if that leaves part of his command out. The whole theatre is too large to send every turn,
 * so it comes with the briefing, as the second. The View must outlive `maps`. */
void report_maps_add(ReportMaps *maps, const Seat *seat, const View *view, gboolean briefing,
                     Recipient *reader);

/* Paints on other threads, so nothing may change the Views from now on. */
void report_maps_start(ReportMaps *maps);

/* Waits for a reader's maps and stores them. Returns a new list, for Envelope.enclosed. */
json_t *report_maps_enclose(ReportMaps *maps, Campaign *campaign, const Seat *seat);
