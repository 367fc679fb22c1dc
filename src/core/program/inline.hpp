#pragma once

// An op's body must dissolve into its loop, or its vectors would pass through memory.
#if defined(__GNUC__) && defined(__OPTIMIZE__)
#define MOTES_INLINE inline __attribute__((always_inline))
#else
#define MOTES_INLINE inline
#endif
