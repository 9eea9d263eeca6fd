#include "mail/reading.h"
#include "suites.h"

static Reading *
vouched_for(const char *header)
{
    Reading *reading = reading_new();
    reading->from = g_strdup("patton@army.example.net");
    g_ptr_array_add(reading->authentication, g_strdup(header));
    return reading;
}

static void
test_authentication_passes(void)
{
    static const char *const headers[] = {
        "mx.example.org; dmarc=pass (p=NONE; x) header.from=army.example.net",
        "MX.example.org 1; spf=fail; DKIM = pass header.d=\"Example.net\" header.s=a",
        "(checked) mx.example.org;dkim=fail header.d=x.org;dkim=pass header.i=@army.example.net",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autoptr(Reading) reading = vouched_for(headers[i]);
        g_assert_true(reading_is_authenticated(reading, "mx.example.org"));
    }
}

static void
test_authentication_fails(void)
{
    static const char *const headers[] = {
        "",
        "mx.example.org; none",
        "mx.example.org.evil.test; dmarc=pass header.from=army.example.net",
        "mx.example.org; dmarc=fail header.from=army.example.net",
        "mx.example.org; dmarc=pass header.from=evil.test",
        "mx.example.org; dmarc=pass",
        "mx.example.org; spf=pass smtp.mailfrom=army.example.net",
        "mx.example.org; dkim=pass header.d=ample.net",
        "mx.example.org; dkim=pass header.d=net",
        "mx.example.org; dkim=pass header.d=evil.test header.i=@example.net",
        "mx.example.org; spf=pass (x (y); dkim=pass header.d=example.net ) smtp.helo=evil.test",
        "mx.example.org; spf=pass smtp.mailfrom=\"; dkim=pass header.d=example.net \"@evil.test",
    };
    for (gsize i = 0; i < G_N_ELEMENTS(headers); i++) {
        g_autoptr(Reading) reading = vouched_for(headers[i]);
        /* What the sender wrote himself, lower down, must not help. */
        g_ptr_array_add(reading->authentication,
                        g_strdup("mx.example.org; dmarc=pass header.from=army.example.net"));
        if (reading_is_authenticated(reading, "mx.example.org"))
            g_test_fail_printf("trusted: %s", headers[i]);
    }
}

static void
test_json(void)
{
    g_autoptr(Reading) reading = vouched_for("mx; none");
    reading->kind = READING_BOUNCE;
    reading->date = 1773335100;
    reading->bounce = (Bounce){.status = g_strdup("5.1.1"), .failed = TRUE};
    json_auto_t *json = reading_to_json(reading);
    g_autoptr(Reading) copy = reading_from_json(json);
    json_auto_t *again = reading_to_json(copy);
    g_assert_true(json_equal(json, again));
    g_assert_cmpstr(copy->bounce.status, ==, "5.1.1");

    json_object_set_new(json, "kind", json_string("martian"));
    g_assert_null(reading_from_json(json));
    json_object_set_new(again, "quoted", json_pack("[i]", 1));
    g_assert_null(reading_from_json(again));
    g_assert_null(reading_from_json(NULL));
}

void
add_reading_tests(void)
{
    g_test_add_func("/reading/authentication-passes", test_authentication_passes);
    g_test_add_func("/reading/authentication-fails", test_authentication_fails);
    g_test_add_func("/reading/json", test_json);
}
