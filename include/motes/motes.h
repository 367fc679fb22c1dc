#ifndef MOTES_MOTES_H
#define MOTES_MOTES_H

// The library motes::core, for C99 and for any language that can call C. See docs/how-to/c.md.
// A call has the contract of the C++ call of the like name, and these rules hold for all:
//
// - No exception leaves it. A null pointer where none is allowed gives MOTES_INVALID_ARGUMENT, or 0
//   from a call that returns no status.
// - A struct that starts with `struct_size` may grow. Zero it and set that to its `sizeof`, whether
//   the call reads it or fills it. A field that is 0 has its default. In an array of them, the
//   first one's `struct_size` serves for all. No other struct ever changes.
// - Text is UTF-8 and ends with a null. What a call is given it does not keep, but for callbacks
//   and their `user` pointers.
// - A callback must return: it may not throw, or jump out with `longjmp`.

#include <motes/c/assets.h>
#include <motes/c/bodies.h>
#include <motes/c/camera.h>
#include <motes/c/draw_list.h>
#include <motes/c/effect.h>
#include <motes/c/emitter.h>
#include <motes/c/events.h>
#include <motes/c/instance.h>
#include <motes/c/quads.h>
#include <motes/c/snapshot.h>
#include <motes/c/status.h>
#include <motes/c/types.h>
#include <motes/c/world.h>

#endif
