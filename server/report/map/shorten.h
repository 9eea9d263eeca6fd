/* shorten.h - a force's name as a staff would write it on a map. */
#pragma once

enum {
    SHORTEN_MOST_CHARACTERS = 18,
};

/* "4th Armored Division" gives "4 Armd". Never empty unless the name is. The caller frees it. */
char *shorten_name(const char *name);
