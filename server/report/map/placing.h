/* placing.h - labels while they are being placed; private to the files that place them. */
#pragma once
#include "report/map/label_space.h"
#include "report/map/labels.h"

typedef struct {
    PangoContext *context;
    const Frame *frame;
    const View *view;
    const Pieces *pieces;
    LabelSpace *space;
    GArray *labels;
    GHashTable *done; /* the stacks and sites that need no more naming */
} Placing;

/* These take the label's layout. The first puts it at its box, and the second near its subject,
 * or nowhere. */
void placing_add(Placing *placing, Label label);
gboolean placing_add_beside(Placing *placing, Label label, double reach);

/* The box that the label's layout and badges need, at (0, 0). */
Box placing_measure(const Placing *placing, const Label *label);

/* On a close map or a phone's, each stack of that need first gets its bare name, under
 * its symbol or else beside it. When places have their names, tags that still have room grow to
 * give strengths, and then the whole stack. */
void tags_place(Placing *placing, Need need);
void tags_grow(Placing *placing);

/* On a distant map of the theatre, one stack of each formation bears the formation's name, and
 * contacts and units that stand apart their own. Where the stacks are few, each bears its own. */
void tags_name_formations(Placing *placing);
void tags_name_others(Placing *placing);
