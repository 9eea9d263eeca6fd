/* table.c - every command, in the order in which --help lists them. */
#include "cli/command.h"

extern const Command command_read;

#define COMMANDS(...) ((const Command *const[]){__VA_ARGS__, NULL})

const CommandGroup command_groups[] = {
    {"Mail", COMMANDS(&command_read)},
    {NULL, NULL},
};
