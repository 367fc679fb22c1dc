#ifndef MOTES_COMPAT_CHECK_H
#define MOTES_COMPAT_CHECK_H

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

// Ends the program if the condition is false, in C and in C++.
#define CHECK(...) ((__VA_ARGS__) ? (void)0 : check_failed(__FILE__, __LINE__, #__VA_ARGS__))
#define CHECK_NEAR(value, expected) CHECK(fabs((double)(value) - (double)(expected)) < 1e-3)

static inline void check_failed(const char* file, int line, const char* condition) {
    fprintf(stderr, "%s:%d: this is false: %s\n", file, line, condition);
    exit(1);
}

#endif
