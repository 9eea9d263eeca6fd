/* place_reader.h - what the parts of where.h share while they read one place. */
#pragma once
#include "orders/names/ground.h"
#include "orders/names/where.h"

typedef struct {
    const Standpoint *standpoint;
    const Board *board;
    const Words *words;
    const Token *first, *at, *stop, *end;
    GString *notes; /* NULL if only the length is wanted, so that no ground need be searched */
    GError *error;
    int depth;        /* of places within places */
    gboolean failed;  /* the words are taken, and give no hex */
    gboolean doubted; /* they may be no place at all, since a name in them is not known */
    gboolean worked;  /* the hex is not one that the writer named */
} PlaceReader;

/* One way of giving a place. TRUE if it took words, even if it then failed. After FALSE the caller
 * puts the reader back as it was. */
typedef gboolean (*PlaceForm)(PlaceReader *reader, Where *where);

/* where_bearing.c */
gboolean place_read_bearing(PlaceReader *reader, Where *where);
gboolean place_read_between(PlaceReader *reader, Where *where);

/* where_ground.c */
gboolean place_read_river(PlaceReader *reader, Where *where);
gboolean place_read_line(PlaceReader *reader, Where *where);
gboolean place_read_road(PlaceReader *reader, Where *where);
gboolean place_read_feature(PlaceReader *reader, Where *where);
gboolean place_read_region(PlaceReader *reader, Where *where);

/* where_troops.c */
gboolean place_read_named_force(PlaceReader *reader, Where *where);
gboolean place_read_enemy(PlaceReader *reader, Where *where);

/* Where the nearest enemy is, other than in that hex; failing that, the nearest place that he
 * holds; or HEX_NONE. */
Hex place_threat(const PlaceReader *reader, Hex hex);

/* Tries one form, or all that are sure of their words, and leaves the reader unmoved if none fits.
 */
gboolean place_try(PlaceReader *reader, PlaceForm form, Where *where);
gboolean place_try_any(PlaceReader *reader, Where *where);

/* Reads a place that must come next: failing all else it mends a name, or fails. FALSE only at the
 * end of a phrase. */
gboolean place_expect(PlaceReader *reader, Where *where);

/* Reads a word of that class and a place, if both are there. A capital letter promises a place. */
gboolean place_after(PlaceReader *reader, const char *class, Where *where);

/* These move past the words, if they are next. */
gboolean place_take(PlaceReader *reader, const char *class);
const char *place_take_key(PlaceReader *reader, const char *section);

/* The same for a section whose keys are numbers; -1 if none of its words is next. */
int place_take_number(PlaceReader *reader, const char *section);

gboolean place_is_next(const PlaceReader *reader, const char *class);

/* TRUE if words follow, with no comma or stop before them. */
gboolean place_goes_on(const PlaceReader *reader);

/* Where the force is. If it is nowhere, the reading fails. */
Hex place_origin(PlaceReader *reader);

/* Each returns TRUE, as a form does. The first gives a hex that was worked out. The second fails
 * with the words so far in quotation marks and then the rest, unless the reading has failed. */
gboolean place_found(PlaceReader *reader, Where *where, Hex hex);
gboolean place_refuse(PlaceReader *reader, const char *format, ...) G_GNUC_PRINTF(2, 3);

/* TRUE if there is ground to search: the hex is wanted, and nothing has failed. */
gboolean place_is_wanted(const PlaceReader *reader);

/* Adds a point to a line or route, unless it is full or ends there already. */
void where_add(Where *where, Hex hex);
