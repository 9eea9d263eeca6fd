/* scan.h - what the files that fill frames share while they go through one sentence. */
#pragma once
#include "orders/natural/clauses.h"
#include "orders/natural/frames.h"

enum {
    MAX_UNKNOWN = 4, /* words between a force and its goal */
};

typedef struct {
    Passage *passage;
    Parser *parser;
    Sentence *sentence;
    Chunks *chunks;
    const Token *at;       /* the next to be read */
    Frame *frame;          /* the one being filled; never NULL */
    const Frame *governor; /* an earlier one of this sentence, whose leading terms still apply */
    const Chunk *before;   /* the last chunk that was not idle; or NULL */
    Tag cue;               /* a preposition that awaits its object, or TAG_WORD */
    Tag role;              /* that of the last place, which a list of places shares */
    gboolean parted;       /* a pause or join has come since that chunk */
    gboolean joined;       /* it was "and" */
    Span rider;            /* words of doubt or restriction that came before any deed */
} Scan;

/* TRUE if it has a verb or a goal. */
gboolean frame_has_deed(const Frame *frame);

/* TRUE if its verb only leads up to another: "go and see", "packs up and marches". */
gboolean frame_is_light(const Frame *frame);

/* The last that was finished, or NULL. */
Frame *scan_previous(const Scan *scan);

/* Finishes the frame and starts another at `at`, unless it has no deed yet. */
void scan_next_frame(Scan *scan, const Token *at);

void scan_start_frame(Scan *scan, const Token *at);
void scan_finish_frame(Scan *scan, const Token *end);

/* Ends a sentence whose last frame has no deed: it is a heading, or a rider on the order before. */
void scan_finish_fragment(Scan *scan);

void frame_add_term(Frame *frame, Term term);

/* Makes the list (of Entity) a copy of `forces`. */
void forces_set(GPtrArray *list, const GPtrArray *forces);

/* Keeps what a later "it" may mean: the span's last place, and with `subject` its subject. */
void scan_remember(Scan *scan, Span span, gboolean subject);

/* The sentence that a rider in this one bears on. */
Sentence *scan_ridden(const Scan *scan);

/* Drops the frame so far, which was no order but the start of a description. */
void scan_describe(Scan *scan);

/* Takes an unknown word as a place's name, perhaps misspelt. FALSE if it cannot be one. */
gboolean scan_unknown_place(Scan *scan, const Chunk *chunk);

/* Passes over a remark that starts at `at`, and says it back. */
void scan_skip_remark(Scan *scan, const Token *at);

/* Each gives a chunk its role, and may move scan->at further on. */
void scan_force(Scan *scan, const Chunk *chunk);
void scan_pronoun(Scan *scan, const Chunk *chunk);
void scan_place(Scan *scan, const Chunk *chunk);
void scan_verb(Scan *scan, const Chunk *chunk);
void scan_condition(Scan *scan, const Chunk *chunk);
void scan_time(Scan *scan, const Chunk *chunk);
void scan_word(Scan *scan, const Chunk *chunk);
void scan_musing(Scan *scan, const Chunk *chunk);
void scan_retraction(Scan *scan, const Chunk *chunk);
void scan_rider(Scan *scan, const Chunk *chunk);
void scan_negation(Scan *scan, const Chunk *chunk);
void scan_be(Scan *scan, const Chunk *chunk);
void scan_reason(Scan *scan, const Chunk *chunk);
void scan_so(Scan *scan, const Chunk *chunk);
void scan_self(Scan *scan, const Chunk *chunk);

void scan_add_via(Scan *scan, Site site);

/* Appends the forces (of Entity) that a chunk names, and returns the token after them. */
const Token *scan_read_forces(Scan *scan, const Chunk *chunk, GPtrArray *forces, GError **error);

/* Appends the highest forces under `wholes` (of Entity; empty for all) that have the word, or its
 * singular, in their names. */
void scan_find_kind(Scan *scan, const Token *word, const GPtrArray *wholes, GPtrArray *found);

/* Reads one of the game's own parameters at scan->at, such as "using reserves" or "facing NE", for
 * this frame or the one before it. FALSE if there is none. */
gboolean scan_option(Scan *scan);
