#include <string.h>

#include "mail/address.h"
#include "suites.h"

static void
test_normalise(void)
{
    static const char *const cases[][2] = {
        {" Bradley@Example.ORG\r\n", "bradley@example.org"},
        {"Omar Bradley <bradley@example.org>", "bradley@example.org"},
        {"mailto:o'connor@example.org", "o'connor@example.org"},
        {"kluge@münchen.example", "kluge@xn--mnchen-3ya.example"},
        {"umpire@localhost", "umpire@localhost"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *address = address_normalise(cases[i][0], NULL);
        g_assert_cmpstr(address, ==, cases[i][1]);
    }
}

static void
test_refuse(void)
{
    static const char *const cases[][2] = {
        {"", "exactly one @"},
        {"a@b.org, c@d.org", "exactly one @"},
        {"A <a@b.org>, C <c@d.org>", "exactly one @"},
        {"a@b.org\r\nRCPT TO:<c@d.org>", "control character"},
        {"@b.org", "before the @"},
        {"a b@c.org", "before the @"},
        {"a..b@c.org", "before the @"},
        {"\xff@c.org", "before the @"},
        {"a@", "after the @"},
        {"a@b.org.", "after the @"},
        {"a@b.org>", "after the @"},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(GError) error = NULL;
        g_assert_null(address_normalise(cases[i][0], &error));
        g_assert_nonnull(strstr(error->message, cases[i][1]));
        g_assert_null(strchr(error->message, '\n'));
    }
}

static void
test_tags(void)
{
    g_autofree char *tagged = address_with_tag("club+games@example.org", "k3y");
    g_autofree char *tag = address_tag(tagged);
    g_assert_cmpstr(tagged, ==, "club+games+k3y@example.org");
    g_assert_cmpstr(tag, ==, "k3y");
    g_assert_null(address_tag("club@example.org"));
}

void
add_address_tests(void)
{
    g_test_add_func("/address/normalise", test_normalise);
    g_test_add_func("/address/refuse", test_refuse);
    g_test_add_func("/address/tags", test_tags);
}
