#pragma once

#include <motes/effect_file.hpp>

#include <stdexcept>
#include <string>
#include <utility>

namespace motes::bench {

template <class T>
T value_or_throw(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().text());
}

inline CompiledEffect load_scene(const std::string& name) {
    return value_or_throw(load_effect(MOTES_BENCH_DIR "/" + name + ".json"));
}

} // namespace motes::bench
