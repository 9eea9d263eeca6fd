/* said_back.h - a plan in just the words in which order_describe() says it. */
#pragma once
#include "orders/general/parser.h"

/* A new order, or NULL unless it would be said back as the span is written. */
Order *said_back_read(Parser *parser, const Token *at, const Token *end);
