#include "campaign/core/questions.h"

#include "common/json/json_get.h"
#include "store/inputs.h"

Question *
question_new(void)
{
    Question *question = g_new0(Question, 1);
    question->open = TRUE;
    question->readings = g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref);
    question->words = g_ptr_array_new_with_free_func(g_free);
    return question;
}

void
question_free(Question *question)
{
    g_ptr_array_unref(question->readings);
    g_ptr_array_unref(question->words);
    g_free(question->text);
    g_free(question->doubt);
    g_free(question);
}

static Question *
question_from_input(const Campaign *campaign, const Input *input)
{
    const json_t *json = input->json, *readings = json_object_get(json, "readings");
    Question *question = question_new();
    question->id = input->id;
    question->seat = input->seat;
    question->open = input->for_turn == campaign->row->turn && input->text != NULL;
    question->asked = json_integer_value(json_object_get(json, "asked"));
    question->number = (int)json_integer_value(json_object_get(json, "number"));
    if (input->for_turn == campaign->row->turn)
        question->umpire_number = (int)json_integer_value(json_object_get(json, "umpire_number"));
    question->text = g_strdup(input->text);
    question->doubt = g_strdup(json_text_of(json, "doubt"));
    question->follows = json_is_true(json_object_get(json, "follows"));
    for (size_t i = 0; i < json_array_size(readings); i++) {
        const json_t *reading = json_array_get(readings, i);
        const json_t *stored = json_object_get(reading, "orders");
        GPtrArray *orders = orders_new();
        for (size_t j = 0; question->open && j < json_array_size(stored); j++) {
            Order *order =
                order_from_json(campaign->scenario_data->rules, json_array_get(stored, j), NULL);
            if ((question->open = order != NULL))
                g_ptr_array_add(orders, order);
        }
        g_ptr_array_add(question->readings, orders);
        g_ptr_array_add(question->words, g_strdup(json_text_of(reading, "words")));
    }
    return question;
}

GPtrArray *
questions_read(Campaign *campaign, gint64 seat)
{
    GPtrArray *questions = g_ptr_array_new_with_free_func((GDestroyNotify)question_free);
    const GPtrArray *inputs =
        store_questions(campaign->store, campaign->row->id, seat, campaign->row->turn - 1);
    Question *last = NULL;
    EACH (const Input, input, inputs) {
        if (g_str_equal(input->kind, INPUT_QUESTION))
            g_ptr_array_add(questions, last = question_from_input(campaign, input));
        else if (last != NULL && input->id == last->id + QUESTION_CLOSING)
            last->open = FALSE;
    }
    EACH (Question, question, questions)
        question->was_open = question->open;
    return questions;
}

/* Takes the JSON. */
static void
store(Campaign *campaign, const Seat *seat, gint64 id, const char *kind, json_t *json)
{
    json_auto_t *taken = json;
    store_add_input(campaign->store, campaign->row->id,
                    &(Input){.id = id,
                             .receipt = id / ORDER_LOG_LINES_PER_RECEIPT,
                             .turn = campaign_turn_id(campaign),
                             .for_turn = campaign->row->turn,
                             .side = seat->side,
                             .seat = seat->id,
                             .kind = kind,
                             .json = taken});
}

void
question_store(Campaign *campaign, const Seat *seat, Question *question)
{
    question->asked = campaign->now;
    question->umpire_number =
        1 + store_count_readings(campaign->store, campaign->row->id, campaign->row->turn);
    json_t *readings = json_array();
    EACH (const GPtrArray, reading, question->readings) {
        json_t *orders = json_array();
        EACH (const Order, order, reading)
            json_array_append_new(orders, order_to_json(order));
        json_array_append_new(readings,
                              json_pack("{s:s, s:o}", "words",
                                        question->words->pdata[reading_index], "orders", orders));
    }
    store(campaign, seat, question->id, INPUT_QUESTION,
          json_pack("{s:s, s:s*, s:b, s:I, s:i, s:i, s:o}", "text", question->text, "doubt",
                    question->doubt, "follows", question->follows, "asked",
                    (json_int_t)question->asked, "number", question->number, "umpire_number",
                    question->umpire_number, "readings", readings));
}

void
question_store_closing(Campaign *campaign, const Seat *seat, const Question *question,
                       const char *how)
{
    store(campaign, seat, question->id + QUESTION_CLOSING, INPUT_CLOSING,
          json_pack("{s:s}", "how", how));
}

json_t *
questions_to_json(Campaign *campaign, const GPtrArray *questions, gboolean for_umpire)
{
    json_t *list = json_array();
    EACH (const Question, question, questions) {
        if (!question->open)
            continue;
        const Seat *seat =
            for_umpire ? store_author(campaign->store, question->seat, question_receipt(question))
                       : NULL;
        int number = for_umpire ? question->umpire_number : question->number;
        json_t *choices = json_array();
        EACH (const char, words, question->words)
            json_array_append_new(choices,
                                  json_pack("{s:i, s:s}", "number", number++, "text", words));
        json_array_append_new(list, json_pack("{s:s, s:s?, s:o, s:s*, s:s*, s:s*}", "text",
                                              question->text, "doubt", question->doubt, "choices",
                                              choices, "by", seat != NULL ? seat->name : NULL,
                                              "from", seat != NULL ? seat->address : NULL, "side",
                                              seat != NULL ? seat->side : NULL));
    }
    return list;
}
