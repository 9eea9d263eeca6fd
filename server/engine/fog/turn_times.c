#include "engine/fog/turn_times.h"

#include "common/time/dates.h"

gint64
turn_begins(const View *view, int turn)
{
    const ViewRules *rules = view->board->rules->view;
    return rules->turn_begins != NULL ? rules->turn_begins(view->board, turn)
                                      : (turn - 1) * DAY_MINUTES;
}

/* The first turn to come that begins after the time; two past the last if none does. */
static int
first_after(const View *view, gint64 time)
{
    int low = view->calendar.played + 1, high = view->board->scenario_data->turns + 2;
    while (low < high) {
        int middle = (low + high) / 2;
        if (turn_begins(view, middle) > time)
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

int
turn_at(const View *view, gint64 time)
{
    int last = first_after(view, time) - 1;
    return last > view->calendar.played ? first_after(view, turn_begins(view, last) - 1) : 0;
}

int
turn_beginning_at(const View *view, int clock)
{
    gint64 now = turn_begins(view, view->calendar.played + 1);
    gint64 time = now - now % DAY_MINUTES + clock_minutes(clock);
    time += time < now ? DAY_MINUTES : 0;
    int turn = turn_at(view, time);
    return turn_begins(view, turn) == time ? turn : 0;
}
