#include "campaign/letters/record.h"

#include <gio/gio.h>

#include "campaign/core/order_log.h"
#include "campaign/core/outcome.h"
#include "campaign/core/position.h"
#include "campaign/letters/message_text.h"
#include "common/error.h"
#include "common/json/json_get.h"
#include "common/text.h"
#include "engine/turn/dice.h"
#include "offline/verify.h"

static json_t *
export_orders(Campaign *campaign, const DraftRow *draft)
{
    json_t *orders = json_array();
    g_autoptr(GPtrArray) queued = position_orders(campaign, draft, FALSE, NULL);
    EACH (const Order, order, queued) {
        json_t *json = order_to_json(order);
        json_array_append_new(orders, json);
        const Seat *author = order_log_author(campaign, order);
        if (author != NULL)
            json_object_set_new(json, "by", json_string(author->name));
    }
    return orders;
}

static json_t *
export_rulings(Campaign *campaign, gint64 turn)
{
    json_t *rulings = json_array();
    const GPtrArray *rows = store_rulings(campaign->store, turn);
    EACH (const RulingRow, row, rows) {
        json_t *ruling = json_pack("{s:s, s:s}", "text", row->text, "why", row->reason);
        json_object_update(ruling, row->ruling);
        json_object_set_new(ruling, "id", json_integer(row->id));
        json_array_append_new(rulings, ruling);
    }
    return rulings;
}

static void
add_checksums(json_t *inputs, const char *seed)
{
    size_t i = 0;
    json_t *input = NULL;
    json_array_foreach (inputs, i, input) {
        g_autofree char *sum = record_checksum(input, seed);
        json_object_set_new(input, "checksum", json_string(sum));
    }
}

static json_t *
export_turn(Campaign *campaign, int number)
{
    gint64 turn = store_turn(campaign->store, campaign->row->id, number);
    const DraftRow *draft = store_draft(campaign->store, turn);
    g_autoptr(GBytes) packed = draft != NULL ? store_world(campaign->store, draft->id) : NULL;
    g_autoptr(JsonIn) in = packed != NULL ? json_in_new_packed(packed) : NULL;
    json_t *world = in != NULL ? json_in_tree(in) : NULL;
    if (world == NULL)
        return NULL;
    json_t *entry = messages_redact_json(
        campaign, json_pack("{s:i, s:i, s:o, s:o, s:o?}", "turn", number, "revision",
                            draft->revision, "orders", export_orders(campaign, draft), "rulings",
                            export_rulings(campaign, turn), "world", world));
    json_object_set(entry, "lots", outcome_read(draft).lots);
    json_object_set(entry, "generals", outcome_read(draft).generals);
    add_checksums(json_object_get(entry, "orders"), campaign->row->seed);
    add_checksums(json_object_get(entry, "rulings"), campaign->row->seed);
    return entry;
}

json_t *
record_export(Campaign *campaign, GError **error)
{
    const CampaignRow *row = campaign->row;
    if (!row->revealed) {
        refuse(error, "You cannot export yet: the record holds the seed and both sides' secrets. "
                      "End the campaign first, with \"umpire end\".");
        return NULL;
    }
    json_auto_t *turns = json_array();
    for (int number = 0; number <= campaign_published(campaign); number++) {
        if (json_array_append_new(turns, export_turn(campaign, number)) != 0) {
            refuse(error, "The store has lost turn %d.", number);
            return NULL;
        }
    }
    g_autofree char *commitment = dice_commitment(row->seed, row->salt);
    return json_pack(
        "{s:i, s:s, s:s, s:s, s:s, s:o?, s:O}", "record_format", RECORD_FORMAT, "campaign",
        row->name, "seed", row->seed, "salt", row->salt, "commitment", commitment, "scenario",
        messages_redact_json(campaign, store_scenario(campaign->store, row->id)), "turns", turns);
}

/* Takes the converter. */
static GBytes *
convert(GBytes *bytes, gpointer converter, GError **error)
{
    g_autoptr(GConverter) taken = converter;
    g_autoptr(GInputStream) source = g_memory_input_stream_new_from_bytes(bytes);
    g_autoptr(GInputStream) stream = g_converter_input_stream_new(source, taken);
    g_autoptr(GByteArray) out = g_byte_array_new();
    guint8 block[1 << 16];
    gssize length = 0;
    while ((length = g_input_stream_read(stream, block, sizeof block, NULL, error)) > 0) {
        if (out->len + (gsize)length > RECORD_MAX_BYTES) {
            refuse(error, "it is larger than the limit of %d bytes", RECORD_MAX_BYTES);
            return NULL;
        }
        g_byte_array_append(out, block, (guint)length);
    }
    return length == 0 ? g_byte_array_free_to_bytes(g_steal_pointer(&out)) : NULL;
}

GBytes *
record_write(const json_t *record, gboolean gzip)
{
    g_autoptr(GBytes) plain = json_to_bytes(record);
    return gzip ? convert(plain, g_zlib_compressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1), NULL)
                : g_steal_pointer(&plain);
}

static json_t *
parse_record(GBytes *file, GError **error)
{
    gsize length = 0;
    const char *data = g_bytes_get_data(file, &length);
    gboolean gzip = length > 2 && memcmp(data, "\x1f\x8b", 2) == 0;
    g_autoptr(GBytes) plain =
        gzip ? convert(file, g_zlib_decompressor_new(G_ZLIB_COMPRESSOR_FORMAT_GZIP), error)
             : g_bytes_ref(file);
    if (plain == NULL)
        return NULL;
    data = g_bytes_get_data(plain, &length);
    g_autofree char *text = text_decode(data, length, error);
    if (text == NULL)
        return NULL;
    json_error_t fault;
    json_t *record = json_loads(text, JSON_REJECT_DUPLICATES, &fault);
    if (record == NULL)
        refuse(error, "line %d, column %d: this is not JSON", fault.line, fault.column);
    return record;
}

json_t *
record_read(const char *path, GError **error)
{
    g_autoptr(GBytes) file = text_read_bytes(path, RECORD_MAX_BYTES, error);
    json_t *record = file != NULL ? parse_record(file, error) : NULL;
    if (record == NULL)
        g_prefix_error(error, "%s: ", path);
    return record;
}
