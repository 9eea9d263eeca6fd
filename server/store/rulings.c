#include "store/rulings.h"

#include "store/query.h"

/* Those that had been made, and not withdrawn, by the turn called "asked". */
#define SELECT_RULING                                                                              \
    "SELECT ruling.id, first_turn, last_turn, text, reason, author, json, given.number, "          \
    "json_extract(json, '$.args.received'), json_extract(json, '$.args.seat'), "                   \
    "json_extract(json, '$.args.text') "                                                           \
    "FROM turn AS asked JOIN ruling ON ruling.campaign = asked.campaign "                          \
    "JOIN turn AS given ON given.id = ruling.turn "                                                \
    "WHERE asked.id = ? AND given.superseded IS NULL AND given.number <= asked.number "            \
    "AND NOT EXISTS (SELECT 1 FROM withdrawal JOIN turn ON turn.id = withdrawal.turn "             \
    "WHERE withdrawal.campaign = ruling.campaign AND withdrawal.ruling = ruling.id "               \
    "AND turn.superseded IS NULL AND turn.number <= asked.number) "
static const Shape ruling_shape = {
    sizeof(RulingRow),
    {COLUMN(RulingRow, id), COLUMN(RulingRow, first_turn), COLUMN(RulingRow, last_turn),
     COLUMN(RulingRow, text), COLUMN(RulingRow, reason), COLUMN(RulingRow, author),
     COLUMN(RulingRow, ruling), COLUMN(RulingRow, given), COLUMN(RulingRow, prose),
     COLUMN(RulingRow, seat), COLUMN(RulingRow, note)}};

void
store_add_ruling(Store *store, gint64 campaign, gint64 turn, RulingRow *row, gint64 now)
{
    row->id =
        query_number(store, "SELECT max(id) FROM ruling WHERE campaign = ?", "l", campaign) + 1;
    query_run(store,
              "INSERT INTO ruling (campaign, id, turn, first_turn, last_turn, made, author, text, "
              "reason, json) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
              "llliilsssj", campaign, row->id, turn, row->first_turn, row->last_turn, now,
              row->author, row->text, row->reason, row->ruling);
}

void
store_withdraw_ruling(Store *store, gint64 campaign, gint64 turn, gint64 ruling)
{
    query_run(store, "INSERT INTO withdrawal VALUES (?, ?, ?)", "lll", campaign, ruling, turn);
}

const GPtrArray *
store_rulings(Store *store, gint64 turn)
{
    return query_rows(store, &ruling_shape,
                      SELECT_RULING
                      "AND asked.number BETWEEN first_turn AND last_turn ORDER BY ruling.id",
                      "l", turn);
}

const GPtrArray *
store_rulings_waiting(Store *store, gint64 turn)
{
    return query_rows(store, &ruling_shape,
                      SELECT_RULING "AND asked.number < first_turn ORDER BY ruling.id", "l", turn);
}
