#include "engine.hpp"

#include <dlfcn.h>

#include <stdexcept>

namespace motes::bench {

Revision load_revision(const std::filesystem::path& module) {
    void* library = dlopen(module.c_str(), RTLD_NOW | RTLD_LOCAL);
    void* symbol = library != nullptr ? dlsym(library, "motes_bench_engine") : nullptr;
    if (symbol == nullptr) throw std::runtime_error(dlerror()); // NOLINT(concurrency-mt-unsafe)
    const Engine* engine = reinterpret_cast<decltype(&motes_bench_engine)>(symbol)();
    return {module.parent_path().filename().string(), engine, engine->entries()};
}

} // namespace motes::bench
