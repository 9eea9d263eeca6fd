/* table.c - every command, in the order in which --help lists them. */
#include "cli/command.h"

#define COMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

const CommandGroup command_groups[] = {
    {NULL, NULL},
};
