#include "engine/declare.h"
#include "rules/stprivat/vocabulary.h"

static const char *const villages[] = {"village", "town", NULL};
static const char *const arms[] = {"infantry", "cavalry", "artillery", "commander", "wagon", NULL};
static const char *const sizes[] = {"regiment", "battalion", "brigade", "division",
                                    "corps",    "army",      NULL};
static const char *const wears[] = {"fresh", "worn", "spent", NULL};
static const char *const qualities[] = {"ordinary", "poor", "exceptional", NULL};
static const char *const kits[] = {"usual", "horse", "mitrailleuse", NULL};
static const char *const forms[] = {"line", "column", "lying down", "limbered", NULL};
static const char *const groups[] = {"none",      "brigade",   "party",     "reserve 1",
                                     "reserve 2", "reserve 3", "reserve 4", NULL};
const char *const privat_facings[] = {"north",     "northeast", "southeast", "south",
                                      "southwest", "northwest", NULL};
const char *const privat_sectors[] = {"none", "south", "centre", "northwest", "north", NULL};

#define GIVEN ATTRIBUTE_IN_SCENARIO
#define INTERNAL ATTRIBUTE_INTERNAL

enum {
    LATEST = 9999, /* of times, which are written 1630 */
};

const Attribute privat_attributes[PRIVAT_ATTRIBUTES] = {
    [GAME_POST] = {DECLARE("flank_post", "Off-table fire comes from", ON(GAME), HEX, PUBLIC),
                   .flags = GIVEN_QUIETLY},
    [GAME_RESERVE_ENTRY] = {DECLARE("reserve_entry", "French reserves enter in", ON(GAME), TEXT,
                                    PUBLIC),
                            .flags = GIVEN_QUIETLY},
    [GAME_CALLED] = {DECLARE("called", "Prussian reserves are diced from", ON(GAME), INT, UMPIRE),
                     .max = LATEST, .flags = INTERNAL},
    [SIDE_BRIEFING] = BRIEFING_ATTRIBUTE,
    [SIDE_POINTS] = {DECLARE("points", "Victory points", ON(SIDE), INT, UMPIRE), .max = 9999,
                     .flags = ATTRIBUTE_COLUMN},
    [SIDE_EARNED] = {DECLARE("earned", "Points banked", ON(SIDE), INT, UMPIRE), .max = 9999,
                     .flags = INTERNAL},
    [SIDE_DIVERSION] = {DECLARE("diversion", "Diversion at", ON(SIDE), INT, OWNER), .max = LATEST},
    [SIDE_SUMMONED] = {DECLARE("summoned", "Reserves sent for", ON(SIDE), BOOL, OWNER),
                       .flags = INTERNAL},
    [SIDE_FLANK_TARGET] = {DECLARE("flank_target", "Off-table fire prefers", ON(SIDE), HEX, OWNER)},
    [SIDE_FLANK_WAYS] = {DECLARE("flank_ways", "Off-table fire is split among", ON(SIDE), INT,
                                 OWNER),
                         .min = 1, .max = 8, .initial = 1},
    [PLACE_KIND] = SETTLEMENT_ATTRIBUTE(villages),
    [PLACE_OBJECTIVE] = {DECLARE("objective", "Objective", ON(PLACE), BOOL, PUBLIC),
                         .glyph = GLYPH_OBJECTIVE},
    [PLACE_FRENCH] = {DECLARE("french_points", "Points to France", ON(PLACE), INT, PUBLIC),
                      .max = 99, .flags = GIVEN_AND_SHOWN},
    [PLACE_PRUSSIAN] = {DECLARE("prussian_points", "Points to Prussia", ON(PLACE), INT, PUBLIC),
                        .max = 99, .flags = GIVEN_AND_SHOWN},
    [PLACE_HOLDING] = {DECLARE("holding_points", "Points to France each turn", ON(PLACE), INT,
                               PUBLIC),
                       .max = 99, .flags = GIVEN},
    [FORMATION_ONE_IN] = {DECLARE("exceptional_one_in", "One commander is exceptional in",
                                  ON(FORMATION), INT, OWNER),
                          .max = 6, .flags = GIVEN_QUIETLY},
    [FORMATION_CALLED_ON] = {DECLARE("called_on", "Comes on a first roll of", ON(FORMATION), INT,
                                     OWNER),
                             .max = 10, .flags = GIVEN_QUIETLY},
    [FORMATION_DICED_FROM] = {DECLARE("diced_from", "Is diced for from", ON(FORMATION), INT, OWNER),
                              .max = LATEST, .flags = GIVEN_QUIETLY},
    [FORMATION_SET_OUT] = {DECLARE("set_out", "Began to arrive at", ON(FORMATION), INT, OWNER),
                           .max = LATEST, .flags = INTERNAL},
    [FORMATION_SECTOR] = {DECLARE("sector", "Sector", ON(FORMATION), CHOICE, OWNER),
                          .choices = privat_sectors, .flags = GIVEN_QUIETLY},
    [FORMATION_BEHIND] = {DECLARE("behind", "Marches behind", ON(FORMATION), ENTITY, OWNER),
                          .flags = INTERNAL},
    [FORMATION_DELAYED] = {DECLARE("delayed", "Delayed", ON(FORMATION), BOOL, OWNER),
                           .flags = INTERNAL},
    [FORMATION_IN_ACTION] = {DECLARE("in_action", "Has been in action", ON(FORMATION), BOOL, OWNER),
                             .flags = INTERNAL},
    [UNIT_TYPE] = {DECLARE("type", "Type", ON_PIECES, CHOICE, SEEN_1), .choices = arms,
                   .flags = GIVEN, .glyph = GLYPH_ARM},
    [UNIT_SIZE] = {DECLARE("size", "Size", ON_PIECES, CHOICE, SEEN_2), .choices = sizes,
                   .flags = GIVEN, .glyph = GLYPH_SIZE},
    [UNIT_STANDS] = {DECLARE("stands", "Stands", ON_PIECES, INT, SEEN_3), .max = 12,
                     .flags = GIVEN_AND_SHOWN, .glyph = GLYPH_STRENGTH},
    [UNIT_FULL] = {DECLARE("full", "Stands when fresh", ON_PIECES, INT, SEEN_3), .max = 12,
                   .flags = GIVEN_QUIETLY},
    [UNIT_WEAR] = {DECLARE("wear", "Condition", ON_PIECES, CHOICE, SEEN_3), .choices = wears,
                   .flags = GIVEN},
    [UNIT_QUALITY] = {DECLARE("quality", "Commander", ON(UNIT), CHOICE, OWNER),
                      .choices = qualities, .flags = GIVEN},
    [UNIT_KIT] = {DECLARE("kit", "Equipment", ON_PIECES, CHOICE, SEEN_3), .choices = kits,
                  .flags = GIVEN_QUIETLY},
    [UNIT_FORM] = {DECLARE("form", "Formation", ON_PIECES, CHOICE, SEEN_2), .choices = forms,
                   .flags = GIVEN_AND_SHOWN},
    [UNIT_FACING] = {DECLARE("facing", "Facing", ON_PIECES | ON(MARKER), CHOICE, SEEN_2),
                     .choices = privat_facings, .flags = GIVEN_AND_SHOWN, .glyph = GLYPH_FACING},
    [UNIT_EMPTY] = {DECLARE("out_of_ammunition", "Out of ammunition", ON(UNIT), BOOL, OWNER),
                    .flags = ATTRIBUTE_STATUS, .glyph = GLYPH_WARNING},
    [UNIT_NEEDS_WAGON] = {DECLARE("needs_wagon", "Refills only from a wagon", ON(UNIT), BOOL,
                                  OWNER),
                          .flags = GIVEN_QUIETLY},
    [UNIT_GUN_POST] = {DECLARE("gun_post", "Returns to", ON(UNIT), HEX, OWNER)},
    [UNIT_TARGET] = {DECLARE("target", "Fires at", ON(UNIT), HEX, OWNER)},
    [UNIT_REFUGE] = {DECLARE("refuge", "Once worn, falls back to", ON(UNIT), HEX, OWNER)},
    [UNIT_FIRED] = {DECLARE("fired", "Fired this turn", ON(UNIT), BOOL, UMPIRE), .flags = INTERNAL},
    [UNIT_ARRIVES] = {DECLARE("arrives", "Due at", ON(UNIT), INT, OWNER), .max = LATEST,
                      .flags = GIVEN},
    [UNIT_ENTRY] = {DECLARE("entry", "Enters in", ON(UNIT) | ON(FORMATION), TEXT, OWNER),
                    .flags = GIVEN},
    [UNIT_GROUP] = {DECLARE("group", "Group", ON(UNIT), CHOICE, OWNER), .choices = groups,
                    .flags = GIVEN_QUIETLY},
    [UNIT_WAVE] = {DECLARE("wave", "Turns behind the first of its corps", ON(UNIT), INT, OWNER),
                   .max = 9, .flags = GIVEN_QUIETLY},
    [UNIT_ZONE] = {DECLARE("zone", "May deploy in", ON(UNIT), TEXT, OWNER), .flags = GIVEN},
    [UNIT_LEEWAY] = {DECLARE("leeway", "May shift", ON(UNIT), INT, OWNER), .suffix = " inches",
                     .max = 99, .flags = GIVEN},
    [UNIT_ATTACHED] = {DECLARE("attached", "Attached to", ON(UNIT), ENTITY, OWNER)},
    [UNIT_HOME] = {DECLARE("home", "Started at", ON(UNIT), HEX, OWNER), .flags = INTERNAL},
    [UNIT_TETHER] = {DECLARE("tether", "May stray", ON(UNIT), INT, OWNER), .suffix = " inches",
                     .max = 99, .flags = GIVEN},
    [UNIT_TRENCH] = {DECLARE("entrenched", "May entrench again", ON(UNIT), BOOL, OWNER),
                     .flags = GIVEN},
};
