/* packing.h - bytes as the store keeps them: Zstandard frames with checksums, which "zstd -d"
 * reads as one. Either whole, or a stretch at a time. */
#pragma once
#include <glib.h>

GBytes *pack(GBytes *plain);

/* NULL if the bytes are damaged. */
GBytes *unpack(GBytes *packed);

/* Takes both, and returns what unpacks as the one and then the other. */
GBytes *packed_join(GBytes *first, GBytes *second);

/* What was joined to the first; NULL if nothing was. */
GBytes *packed_rest(GBytes *packed);

/* BLAKE2b-256, in hex. */
char *bytes_digest(GBytes *bytes);

typedef struct Packer Packer;
Packer *packer_new(void);
void packer_add(Packer *packer, const char *bytes, gsize size);

/* Adds the last stretch, and frees the packer. */
GBytes *packer_finish(Packer *packer, const char *bytes, gsize size);

typedef struct Unpacker Unpacker;
Unpacker *unpacker_new(GBytes *packed);
void unpacker_free(Unpacker *unpacker);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(Unpacker, unpacker_free)

/* Appends the next stretch. Returns its size: 0 at the end, and -1 if the bytes are damaged. */
gssize unpacker_read(Unpacker *unpacker, GString *plain);
