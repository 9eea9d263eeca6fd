/* suites.h - each file adds its own tests. */
#pragma once

void add_address_tests(void);
void add_compose_tests(void);
void add_reading_tests(void);
void add_reply_tests(void);
void add_worker_tests(void);
