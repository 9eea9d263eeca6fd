/* lazy.h - libraries that are loaded when they are first called. Those for mail, pictures and the
 * web bring eighty more with them, and loading them all takes longer than most commands do.
 *
 * Code calls them as usual. lazy_stubs.py gives the program a stub in place of each function. */
#pragma once

/* Loads now the libraries whose files begin with `prefix`, where it would be too late to find one
 * missing at its first call. Ends the program, and says why, if one cannot be loaded. */
void lazy_load(const char *prefix);

/* What one stub jumps through. */
typedef struct {
    void *address;
    const char *name;
    const char *library;
} LazyCall;

/* For the stubs: finds the function, and keeps and returns its address. */
void *lazy_bind(LazyCall *call);
