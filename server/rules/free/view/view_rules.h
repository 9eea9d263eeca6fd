/* view_rules.h - the free rules' ViewRules. */
#pragma once
#include "engine/ruleset.h"

gboolean house_check(const View *view, const GPtrArray *queue, const Order *order, GError **error);
void house_forecast(const View *view, const GPtrArray *queue, const Order *order,
                    GPtrArray *events);
gboolean house_odds(const View *view, const GPtrArray *queue, const Order *order,
                    GPtrArray *events);
void house_examples(const View *view, const GPtrArray *command, GString *text);
void house_staff(const View *view, const GPtrArray *units, guint32 variant, GString *text);
