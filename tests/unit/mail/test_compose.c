#include <string.h>

#include "mail/compose.h"
#include "mail/read/parse.h"
#include "suites.h"

static Composition
example(void)
{
    return (Composition){
        .from = "umpire@example.org",
        .from_name = "Umpire",
        .to = "leclerc@example.net",
        .reply_to = "umpire+k3y@example.org",
        .subject = "Turn 4: Saint-Lô",
        .message_id = "k3y.7@example.org",
        .date = 1773335100,
        .text = "VII Corps march to Fougères\n.\n",
    };
}

static char *
compose_text(const Composition *composition)
{
    g_autoptr(GBytes) bytes = mail_compose(composition, NULL);
    return g_strndup(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
}

/* The saved mail pins every byte, since a stored mail is composed again each time it is sent. */
static void
test_report(void)
{
    g_autoptr(GBytes) picture = g_bytes_new_static("\x89PNG\r\n\x1a\n", 8);
    g_autoptr(GBytes) state = g_bytes_new_static("{}\n", 3);
    const Enclosure enclosures[] = {{"state.json", "application/json", NULL, state},
                                    {"map.png", "image/png", "map@umpire", picture}};
    Composition mail = example();
    mail.html = "<html><body><div class=\"preheader\">Dusk</div><img src=\"cid:map@umpire\">";
    mail.enclosures = enclosures;
    mail.n_enclosures = G_N_ELEMENTS(enclosures);
    g_autofree char *made = compose_text(&mail);
    g_autofree char *saved = NULL;
    g_file_get_contents(g_test_get_filename(G_TEST_DIST, "data/mail/composed.eml", NULL), &saved,
                        NULL, NULL);
    g_assert_cmpstr(made, ==, saved);
}

static void
test_answer(void)
{
    Composition mail = example();
    mail.replied = TRUE;
    mail.in_reply_to = "c@x";
    mail.references = (const char *const[]){"a@x", "bad>\r\nBcc: spy@example.net", "c@x", NULL};
    g_autofree char *raw = compose_text(&mail);
    g_assert_nonnull(strstr(raw, "\r\nAuto-Submitted: auto-replied\r\n"));
    g_assert_nonnull(strstr(raw, "\r\nIn-Reply-To: <c@x>\r\nReferences: <a@x>\r\n <c@x>\r\n"));
    g_assert_null(strstr(raw, "spy"));
    g_assert_null(strstr(raw, "multipart"));
}

static void
test_hostile_text(void)
{
    g_autofree char *word = g_strnfill(5000, 'x');
    g_autofree char *subject = g_strconcat("a\r\nBcc: b =?utf-8?q?c?= \xff ", word, NULL);
    g_autofree char *text = g_strconcat(word, "\rü\xff\n", NULL);
    Composition mail = example();
    mail.subject = subject;
    mail.from_name = "Ü\" <spy@example.net>,\r\nCc: spy@example.net";
    mail.to_name = "\" <spy@example.net>, \"";
    mail.text = text;
    g_autofree char *raw = compose_text(&mail);
    g_assert_true(g_str_is_ascii(raw));
    g_auto(GStrv) lines = g_strsplit(raw, "\r\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_assert_cmpuint(strlen(*line), <=, 998);
        g_assert_null(strpbrk(*line, "\r\n"));
    }
    g_autoptr(Reading) reading = mail_parse(raw, strlen(raw), NULL);
    g_assert_cmpint(reading->kind, ==, READING_AUTO_REPLY);
    g_assert_cmpstr(reading->from, ==, "umpire@example.org");
    g_assert_cmpuint(reading->recipients->len, ==, 1);
    g_assert_true(g_str_has_prefix(reading->subject, "a Bcc: b = ?utf-8?q?c?= \uFFFD xxx"));
    g_assert_cmpint(g_utf8_strlen(reading->subject, -1), <, 210);
}

static void
test_refusals(void)
{
    Composition mails[] = {example(), example(), example()};
    mails[0].to = "a@b.org\r\nBcc: c@d.org";
    mails[1].reply_to = "nobody";
    mails[2].message_id = "<a@b>";
    for (gsize i = 0; i < G_N_ELEMENTS(mails); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(mail_compose(&mails[i], &error));
        g_assert_nonnull(error);
    }
}

/* As if a client quoted our mail with no marks and no attribution. */
static void
test_own_mail_is_never_new(void)
{
    const char *htmls[] = {NULL, "<body><p>VII Corps march to Vire</p></body>"};
    for (gsize i = 0; i < G_N_ELEMENTS(htmls); i++) {
        Composition mail = example();
        mail.html = htmls[i];
        g_autofree char *raw = compose_text(&mail);
        g_autoptr(GString) echo = g_string_new(raw);
        g_string_replace(echo, "auto-generated", "no", 1);
        g_autoptr(Reading) reading = mail_parse(echo->str, echo->len, NULL);
        g_assert_cmpstr(reading->text, ==, "");
        g_assert_cmpuint(reading->quoted->len, >=, 2);
    }
}

void
add_compose_tests(void)
{
    g_test_add_func("/compose/report", test_report);
    g_test_add_func("/compose/answer", test_answer);
    g_test_add_func("/compose/hostile-text", test_hostile_text);
    g_test_add_func("/compose/refusals", test_refusals);
    g_test_add_func("/compose/own-mail-is-never-new", test_own_mail_is_never_new);
}
