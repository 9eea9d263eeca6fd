/* tags.h - refuses HTML that would take libxml2 too long, before libxml2 sees it. */
#pragma once
#include <glib.h>

gboolean tags_check(const char *html, GError **error);
