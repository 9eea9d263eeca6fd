#include "mail/login.h"

#include "mail/oauth2.h"

/* A token must outlive the connecting that follows. */
#define MARGIN_SECONDS 60

gboolean
login_uses_token(const Login *login)
{
    return !secret_is_set(&login->server->password) && login->config->oauth2.token_url != NULL;
}

static char *
read_password(const Login *login, GCancellable *cancel, GError **error)
{
    g_autoptr(GError) cause = NULL;
    char *password = secret_read(&login->server->password, login->config->home,
                                 login->server->timeout_seconds, cancel, &cause);
    if (password == NULL)
        g_set_error(error, TRANSPORT_ERROR, TRANSPORT_ERROR_LOGIN, "There is no password. %s",
                    cause->message);
    return password;
}

char *
login_secret(Login *login, GCancellable *cancel, GError **error)
{
    if (!login_uses_token(login))
        return read_password(login, cancel, error);
    gint64 now = g_get_monotonic_time() / G_USEC_PER_SEC;
    if (login->token == NULL || now >= login->token_expiry) {
        gint64 lifetime = 0;
        login_forget(login);
        login->token = oauth2_refresh(login->config, cancel, &lifetime, error);
        login->token_expiry = now + lifetime - MARGIN_SECONDS;
    }
    return g_strdup(login->token);
}

void
login_forget(Login *login)
{
    g_clear_pointer(&login->token, g_free);
}
