/* mailed_lines.h - an umpire's mail as the lines to run. */
#pragma once
#include "campaign/mailed.h"

/* Its statements (of char), with wrapped lines joined, and without greetings or his sign-off. */
GPtrArray *mailed_lines(const char *text, const char *name);

/* The command that a statement begins with, or that for rulings. Sets *rest to what follows its
 * word, and *reason to what follows "because", or NULL. */
const MailedCommand *mailed_split(const char *statement, char **rest, char **reason);
