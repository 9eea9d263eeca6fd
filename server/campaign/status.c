#include "campaign/status.h"

#include "campaign/backup.h"
#include "campaign/intake.h"
#include "campaign/roster.h"
#include "report/phrase.h"
#include "rules/registry.h"
#include "store/inputs.h"
#include "store/letters.h"
#include "store/receipts.h"

static gboolean
add_campaign(Home *home, const char *name, json_t *list, GError **error)
{
    Campaign *campaign = campaign_open(home, name, ACCESS_READ, error);
    if (campaign == NULL)
        return FALSE;
    json_auto_t *summary = campaign_summary(campaign, error);
    json_t *people = summary != NULL ? roster_list(campaign, error) : NULL;
    if (people != NULL) {
        json_object_set_new(summary, "people", people);
        json_object_set_new(summary, "held",
                            json_integer(store_holds(home->store, campaign->row->id)->len));
        json_array_append(list, summary);
    }
    return campaign_finish(campaign, people != NULL, error);
}

static json_t *
describe_mail(Home *home)
{
    Store *store = home->store;
    const GPtrArray *unsent = store_letters(store, FALSE);
    int failed = 0;
    EACH (const OutboxRow, row, unsent)
        failed += g_str_equal(row->state, OUTBOX_FAILED) ? 1 : 0;
    return json_pack("{s:s, s:i, s:i, s:i, s:i, s:s?, s:s?}", "address", home->config->address,
                     "queued", (int)unsent->len - failed, "failed", failed, "waiting",
                     store_count_outcome(store, NULL), "set_aside",
                     store_count_outcome(store, INTAKE_SET_ASIDE), "mailbox_fault",
                     store_value(store, HOME_MAILBOX_FAULT), "sender_fault",
                     store_value(store, HOME_SENDER_FAULT));
}

json_t *
status_of_home(Home *home, const char *name, GError **error)
{
    g_autoptr(GError) wording = NULL;
    wording_check(home->templates, rulesets, &wording);
    json_t *campaigns = json_array();
    store_begin(home->store, ACCESS_READ);
    json_auto_t *status =
        json_pack("{s:o, s:o, s:s?}", "campaigns", campaigns, "mail", describe_mail(home),
                  "template_faults", wording != NULL ? wording->message : NULL);
    json_object_set_new(status, "backup",
                        json_pack("{s:o, s:s?}", "newest",
                                  home_time(home, backup_newest(home->config)), "fault",
                                  store_value(home->store, HOME_BACKUP_FAULT)));
    gboolean done = name == NULL || add_campaign(home, name, campaigns, error);
    const GPtrArray *rows = name == NULL ? store_campaigns(home->store) : NULL;
    EACH (const CampaignRow, row, rows)
        done = done && add_campaign(home, row->name, campaigns, error);
    return store_end(home->store, done, error) ? g_steal_pointer(&status) : NULL;
}

json_t *
status_log(Campaign *campaign)
{
    json_t *list = json_array();
    const GPtrArray *rows = store_log(campaign->store, campaign->row->id);
    EACH (const LogRow, row, rows)
        json_array_append_new(list, json_pack("{s:o, s:i, s:s, s:s, s:s}", "time",
                                              home_time(campaign->home, row->time), "turn",
                                              row->turn, "actor", row->actor, "action", row->action,
                                              "detail", row->detail));
    return json_pack("{s:o}", "log", list);
}
