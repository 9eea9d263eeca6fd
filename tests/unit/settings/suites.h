/* suites.h - each of these adds one file's tests. */
#pragma once

void add_clock_tests(void);
void add_config_tests(void);
void add_schedule_tests(void);
void add_secret_tests(void);
