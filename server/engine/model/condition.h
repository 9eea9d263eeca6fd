/* condition.h - what a plan waits for or watches for. engine/plan/judge.h tests one. */
#pragma once
#include "engine/model/order.h"

/* Below, "there" is `place` if there is one, and otherwise wherever the force stands. The force is
 * `force` if there is one, and otherwise the plan's own. */
typedef enum {
    TEST_ALL, /* of `parts` */
    TEST_ANY,
    TEST_NOT, /* its one part */

    /* These three count only enemies that fit `arm`, `units` and `number`, which is their least
     * strength in hundredths of that of the plan's own force. */
    TEST_ENEMY,       /* the enemy is within `range` hexes of there */
    TEST_APPROACHING, /* he has come nearer to there, and is within a march of it */
    TEST_ATTACKED,    /* he has just attacked the force, or the troops at `place` */

    TEST_TAKEN,      /* `place` is ours; with `force`, that force is in it */
    TEST_LOST,       /* `place` is the enemy's */
    TEST_ODDS,       /* an attack on `place`, or on the nearest enemy, has odds of `number` */
    TEST_LOSSES,     /* the force has lost `number` per cent since the plan began */
    TEST_WEAKENED,   /* it is below `number` per cent of full strength */
    TEST_UNSUPPLIED, /* any of it is out of supply */
    TEST_REACHED,    /* any of it has come to `place`; with none, to its goal or to our troops */
    TEST_RELIEVED,   /* `force`, or any friend who was sent to, has come up to take its place */
    TEST_TURN,       /* turn `number` has come */
    TEST_LASTED,     /* the step has lasted, or waited, `number` turns */
    TEST_SIGNAL,     /* the general has written "execute" */
    TEST_UMPIRE,     /* the umpire says that `text` is so */
    TESTS,
} Test;

enum {
    CONDITION_MAX_PARTS = 8,    /* tests in one condition */
    CONDITION_IN_STRENGTH = 50, /* as TEST_ENEMY's number: too many to attack at 2:1 */
    CONDITION_OUTNUMBERED = 101,
};

/* It owns its fields. Those that its test does not use are NULL or 0. */
typedef struct {
    Test test;
    GPtrArray *parts; /* of Condition; never NULL */
    char *force;      /* the id of one of the side's units or formations */
    char *place;      /* a hex's name */
    char *arm;        /* "armor", "infantry", "cavalry" or "artillery" */
    char *text;
    int range;
    int units; /* the least number of enemy units */
    int number;
} Condition;

Condition *condition_new(Test test);
Condition *condition_copy(const Condition *condition); /* NULL for NULL */
void condition_free(Condition *condition);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Condition, condition_free)

/* TEST_ALL or TEST_ANY of both, or TEST_NOT of `a`. It takes them. One meaning has one form:
 * TEST_NOT only ever holds a simple test, and no list holds another of its kind. */
Condition *condition_join(Test test, Condition *a, Condition *b);

/* Appends (as Condition, borrowed) every simple test within a condition, which may be NULL. */
void condition_list_tests(const Condition *condition, GPtrArray *tests);

/* Words that can follow "if", "when" or "until", and that the parser reads as the same. */
char *condition_describe(const Condition *condition, const Board *board);

/* NULL for NULL. With a Board it is for outside programs, and has names for ids. */
json_t *condition_to_json(const Condition *condition, const Board *board);

/* NULL if it is malformed. */
Condition *condition_from_json(const json_t *json);
