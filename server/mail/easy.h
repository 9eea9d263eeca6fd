/* easy.h - a libcurl handle, set up as every connection of ours needs it. */
#pragma once
#include <curl/curl.h>

#include "mail/transport.h"

typedef struct {
    CURL *curl;
    char detail[CURL_ERROR_SIZE];
} Easy;

/* Trusts ca_file alone if there is one, uses no proxy, and gives up on a server that is silent for
 * timeout_seconds. Borrows cancel, which may be NULL. */
Easy *easy_new(const char *url, const char *ca_file, int timeout_seconds, GCancellable *cancel);
void easy_free(Easy *easy);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Easy, easy_free)

/* Words a failure to connect or to keep talking. */
void easy_set_error(const Easy *easy, CURLcode result, GError **error);
