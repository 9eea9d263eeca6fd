/* crash.h - names the steps at which a test may kill the program.
 *
 * In the program that is installed, crash_point does nothing. The tests link a second program with
 * tests/crash/crash.c in its place, and tests/system/test_crashes.py kills that at every point. */
#pragma once

void crash_point(const char *name);
