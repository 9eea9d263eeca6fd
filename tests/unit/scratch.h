/* scratch.h - a temporary folder for a test, deleted with all in it when it goes out of scope. */
#pragma once
#include <ftw.h>
#include <glib.h>
#include <stdio.h>

typedef char Scratch;

static inline Scratch *
scratch_new(void)
{
    char *path = g_dir_make_tmp("umpire-test-XXXXXX", NULL);
    g_assert_nonnull(path);
    return path;
}

static inline int
scratch_remove(const char *path, const struct stat *status G_GNUC_UNUSED, int type G_GNUC_UNUSED,
               struct FTW *walk G_GNUC_UNUSED)
{
    return remove(path);
}

static inline void
scratch_free(Scratch *scratch)
{
    g_assert_cmpint(nftw(scratch, scratch_remove, 8, FTW_DEPTH | FTW_PHYS), ==, 0);
    g_free(scratch);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Scratch, scratch_free)

/* Gives the file's path. A length of -1 means up to the NUL. */
static inline char *
scratch_write(const Scratch *scratch, const char *name, const char *data, gssize length)
{
    char *path = g_build_filename(scratch, name, NULL);
    remove(path); /* GLib would write over a longer file without shortening it */
    g_assert_true(
        g_file_set_contents_full(path, data, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
    return path;
}
