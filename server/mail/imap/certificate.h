/* certificate.h - the check of a server's certificate, which libetpan leaves out. */
#pragma once
#include <libetpan/libetpan.h>

#include "mail/transport.h"

/* Whether the stream is encrypted under a certificate for host, vouched for by ca_file or, if that
 * is NULL, by an authority that the machine trusts. */
gboolean certificate_check(mailstream *stream, const char *host, const char *ca_file,
                           GError **error);
