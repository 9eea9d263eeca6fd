#include "mail/dropbox.h"

#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>

#include "mail/transport.h"

gboolean
dropbox_create(const char *home, const char *name, GError **error)
{
    static const char *const parts[] = {"tmp", "new", "cur"};
    for (gsize i = 0; i < G_N_ELEMENTS(parts); i++) {
        g_autofree char *path = g_build_filename(home, name, parts[i], NULL);
        if (g_mkdir_with_parents(path, 0700) != 0)
            return transport_file_error(error, "make", path);
    }
    return TRUE;
}

static gboolean
sync_directory(const char *path, GError **error)
{
    int fd = open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (fd < 0)
        return transport_file_error(error, "open", path);
    gboolean synced = fsync(fd) == 0 || transport_file_error(error, "write to", path);
    close(fd);
    return synced;
}

gboolean
dropbox_put(const char *home, const char *name, GBytes *mail, GError **error)
{
    gint64 now = g_get_real_time();
    g_autofree char *file =
        g_strdup_printf("%" G_GINT64_FORMAT ".M%06dP%d.umpire", now / G_USEC_PER_SEC,
                        (int)(now % G_USEC_PER_SEC), getpid());
    g_autofree char *draft = g_build_filename(home, name, "tmp", file, NULL);
    g_autofree char *folder = g_build_filename(home, name, "new", NULL);
    g_autofree char *path = g_build_filename(folder, file, NULL);
    gsize size = 0;
    const char *data = g_bytes_get_data(mail, &size);
    if (dropbox_create(home, name, error) &&
        g_file_set_contents_full(draft, size > 0 ? data : "", (gssize)size,
                                 G_FILE_SET_CONTENTS_DURABLE, 0600, error) &&
        (rename(draft, path) == 0 || transport_file_error(error, "write", path)))
        return sync_directory(folder, error);
    unlink(draft);
    return FALSE;
}
