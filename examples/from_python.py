#!/usr/bin/env python3
"""Plays an effect from Python, through ctypes alone, and rolls it back.

    from_python.py PATH/TO/libmotes_core.so
"""

import ctypes
import sys
from ctypes import (POINTER, Structure, byref, c_char, c_char_p, c_double, c_float, c_int32,
                    c_size_t, c_uint32, c_uint64, c_void_p)

HAIL = b"""{"motes": 1,
  "colliders": [{"type": "plane", "id": 7}],
  "emitters": [{"emit": {"bursts": [{"count": 100}]},
                "shape": {"type": "disc", "radius": 2},
                "start": {"life": 5, "position": [0, 4.905, 0]},
                "update": ["gravity", {"type": "collide", "response": "kill", "report": true}]}]}"""

EVENT_HIT = 0


class Error(Structure):
    _fields_ = [("line", c_uint32), ("column", c_uint32), ("text", c_char * 2040)]


class Event(Structure):
    _fields_ = [("struct_size", c_size_t), ("instance", c_uint64), ("emitter", c_size_t),
                ("particle_id", c_uint64), ("body_id", c_uint64), ("user_data", c_uint64),
                ("point", c_float * 3), ("normal", c_float * 3), ("velocity", c_float * 3),
                ("time", c_double)]


def open_motes(path: str) -> ctypes.CDLL:
    """Declares the calls that this program makes. One that fails raises an exception."""
    motes = ctypes.CDLL(path)

    def check(status: int, _call: object, arguments: tuple[object, ...]) -> int:
        if status != 0:
            last = arguments[-1]
            text = last.text if isinstance(last, Error) else motes.motes_status_text(status)
            raise RuntimeError(text.decode())
        return status

    def declare(name: str, result: object, *arguments: object) -> None:
        call = getattr(motes, "motes_" + name)
        call.restype, call.argtypes = result, arguments
        if result is c_int32:
            call.errcheck = check

    handle, made, error = c_void_p, POINTER(c_void_p), POINTER(Error)
    declare("version", c_char_p)
    declare("status_text", c_char_p, c_int32)
    declare("buffer_create", c_int32, made)
    declare("buffer_data", c_void_p, handle)
    declare("buffer_size", c_size_t, handle)
    declare("effect_read", c_int32, c_char_p, c_size_t, c_char_p, c_void_p, made, error)
    declare("world_create", c_int32, c_void_p, made, error)
    declare("world_play", c_int32, handle, handle, c_void_p, POINTER(c_uint64), error)
    declare("world_step", c_int32, handle)
    declare("world_event_count", c_size_t, handle, c_uint32)
    declare("world_event", c_int32, handle, c_uint32, c_size_t, POINTER(Event))
    declare("world_save", c_int32, handle, c_void_p, handle, error)
    declare("world_restore", c_int32, handle, c_void_p, c_size_t, made, c_size_t, error)
    for kind in "buffer", "effect", "world":
        declare(kind + "_destroy", None, handle)
    return motes


def hits_in(motes: ctypes.CDLL, world: c_void_p, steps: int) -> list[Event]:
    hits = []
    for _ in range(steps):
        motes.motes_world_step(world)
        for index in range(motes.motes_world_event_count(world, EVENT_HIT)):
            hit = Event(struct_size=ctypes.sizeof(Event))
            motes.motes_world_event(world, EVENT_HIT, index, hit)
            hits.append(hit)
    return hits


def main(library: str) -> None:
    motes = open_motes(library)
    print("motes", motes.motes_version().decode())
    effect, world, saved = c_void_p(), c_void_p(), c_void_p()
    motes.motes_effect_read(HAIL, len(HAIL), b"hail.json", None, byref(effect), Error())
    motes.motes_world_create(None, byref(world), Error())
    motes.motes_world_play(world, effect, None, None, Error())
    hits_in(motes, world, 30)

    motes.motes_buffer_create(byref(saved))
    motes.motes_world_save(world, None, saved, Error())
    hits = hits_in(motes, world, 60)
    print(f"{len(hits)} stones hit body {hits[0].body_id} after {hits[0].time:.2f} s")

    data, size = motes.motes_buffer_data(saved), motes.motes_buffer_size(saved)
    motes.motes_world_restore(world, data, size, byref(effect), 1, Error())
    again = hits_in(motes, world, 60)
    alike = sum(a.point[:] == b.point[:] for a, b in zip(hits, again))
    print(f"after a rollback, {alike} hit the same points")

    motes.motes_buffer_destroy(saved)
    motes.motes_world_destroy(world)
    motes.motes_effect_destroy(effect)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
