#include "mail/easy.h"

static int
on_progress(void *cancel, curl_off_t to_receive G_GNUC_UNUSED, curl_off_t received G_GNUC_UNUSED,
            curl_off_t to_send G_GNUC_UNUSED, curl_off_t sent G_GNUC_UNUSED)
{
    return g_cancellable_is_cancelled(cancel);
}

Easy *
easy_new(const char *url, const char *ca_file, int timeout_seconds, GCancellable *cancel)
{
    Easy *easy = g_new0(Easy, 1);
    CURL *curl = easy->curl = curl_easy_init();
    if (curl == NULL)
        g_error("libcurl cannot start.");
    curl_easy_setopt(curl, CURLOPT_URL, url);
    curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, easy->detail);
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
    curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_SERVER_RESPONSE_TIMEOUT, (long)timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
    curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, (long)timeout_seconds);
    curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, on_progress);
    curl_easy_setopt(curl, CURLOPT_XFERINFODATA, cancel);
    if (ca_file != NULL) {
        curl_easy_setopt(curl, CURLOPT_CAINFO, ca_file);
        curl_easy_setopt(curl, CURLOPT_CAPATH, NULL);
    }
    return easy;
}

void
easy_free(Easy *easy)
{
    if (easy == NULL)
        return;
    curl_easy_cleanup(easy->curl);
    g_free(easy);
}

void
easy_set_error(const Easy *easy, CURLcode result, GError **error)
{
    g_autofree char *detail =
        transport_quote(*easy->detail != '\0' ? easy->detail : curl_easy_strerror(result));
    if (g_str_has_prefix(detail, "server certificate verification failed"))
        g_set_error_literal(
            error, TRANSPORT_ERROR, TRANSPORT_ERROR_CERTIFICATE,
            "Its certificate is not accepted: It has expired, or no trusted authority signed it.");
    else if (result == CURLE_PEER_FAILED_VERIFICATION || result == CURLE_SSL_CACERT_BADFILE)
        g_set_error(error, TRANSPORT_ERROR, TRANSPORT_ERROR_CERTIFICATE,
                    "Its certificate is not accepted: %s", detail);
    else if (result == CURLE_SSL_CONNECT_ERROR || result == CURLE_USE_SSL_FAILED)
        g_set_error(error, TRANSPORT_ERROR, TRANSPORT_ERROR_TLS, "TLS could not be set up: %s",
                    detail);
    else
        g_set_error(error, TRANSPORT_ERROR, TRANSPORT_ERROR_NETWORK, "The connection failed: %s",
                    detail);
}
