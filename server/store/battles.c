#include "store/battles.h"

#include "store/query.h"

void
store_add_battle(Store *store, gint64 turn, BattleRow *row)
{
    row->id = query_run(store, "INSERT INTO battle (turn, engagement, due) VALUES (?, ?, ?)", "ljn",
                        turn, row->engagement, row->due);
}

BattleRow *
store_battle_out(Store *store, gint64 turn)
{
    static const Shape shape = {
        sizeof(BattleRow),
        {COLUMN(BattleRow, id), COLUMN(BattleRow, engagement), COLUMN(BattleRow, due)}};
    return query_row(store, &shape,
                     "SELECT id, engagement, due FROM battle WHERE turn = ? AND called_in IS NULL",
                     "l", turn);
}

void
store_call_in_battle(Store *store, gint64 id, gint64 now)
{
    query_run(store, "UPDATE battle SET called_in = ? WHERE id = ?", "ll", now, id);
}

void
store_add_result(Store *store, gint64 battle, const ResultRow *row)
{
    query_run(store, "INSERT INTO result (battle, side, author, text, args) VALUES (?, ?, ?, ?, ?)",
              "lsssj", battle, row->side, row->author, row->text, row->args);
}

const GPtrArray *
store_results(Store *store, gint64 battle)
{
    static const Shape shape = {sizeof(ResultRow),
                                {COLUMN(ResultRow, side), COLUMN(ResultRow, author),
                                 COLUMN(ResultRow, text), COLUMN(ResultRow, args)}};
    return query_rows(store, &shape,
                      "SELECT side, author, text, args FROM result WHERE id IN "
                      "(SELECT max(id) FROM result WHERE battle = ? GROUP BY side) ORDER BY id",
                      "l", battle);
}
