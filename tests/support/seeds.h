/* How many random cases a test draws. The sanitizers look for faults of memory, which a few cases
 * show as well as many, so `make test-sanitized` draws a tenth. */
#pragma once

#ifdef FEWER_SEEDS
#define TEST_SEEDS(count) (((count) + 9) / 10)
#else
#define TEST_SEEDS(count) (count)
#endif
