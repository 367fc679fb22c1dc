#include "core/c/handles.hpp"
#include "core/c/loaders.hpp"
#include "core/effect/utf8.hpp"

#include <motes/effect_file.hpp>
#include <motes/presets.hpp>
#include <motes/version.hpp>

namespace motes::detail::c {
namespace {

/// Hands over the effect that `load` returns.
template <class Load>
motes_status create_effect(motes_effect** effect, motes_status failure, motes_error* error,
                           Load load) {
    return create(effect, error, [&](motes_effect*& made) -> motes_status {
        const Result<CompiledEffect> loaded = load();
        if (!loaded) return fail(failure, loaded.error(), error);
        made = new motes_effect{*loaded};
        return MOTES_OK;
    });
}

} // namespace

extern "C" {

const char* motes_version() {
    return to_c(version());
}

const char* motes_preset_name(size_t index) {
    return index < presets().size() ? to_c(presets()[index].name) : nullptr;
}

const char* motes_simd_target(size_t index) {
    return or_zero([&] {
        const std::vector<std::string_view> names = simd_targets();
        return index < names.size() ? to_c(names[index]) : nullptr;
    });
}

motes_status motes_effect_load(const char* path, const motes_loaders* loaders,
                               motes_effect** effect, motes_error* error) {
    return create_effect(effect, MOTES_BAD_EFFECT, error, [&] {
        const motes_loaders host = read_struct(loaders);
        const FileReader reader = file_reader_of(host);
        return reader ? load_effect_from(reader, required(path), loaders_of(host))
                      : load_effect(path_from_utf8(required(path)), loaders_of(host));
    });
}

motes_status motes_effect_read(const char* text, size_t size, const char* path,
                               const motes_loaders* loaders, motes_effect** effect,
                               motes_error* error) {
    return create_effect(effect, MOTES_BAD_EFFECT, error, [&] {
        const std::span bytes = span_of(text, size);
        return read_effect({bytes.begin(), bytes.end()},
                           {.file = path_from_utf8(path != nullptr ? path : ""),
                            .loaders = loaders_of(read_struct(loaders))});
    });
}

motes_status motes_effect_load_preset(const char* name, motes_effect** effect, motes_error* error) {
    return create_effect(effect, MOTES_NOT_FOUND, error,
                         [&] { return load_preset(required(name)); });
}

void motes_effect_destroy(motes_effect* effect) {
    delete effect;
}

motes_status motes_effect_warning(const motes_effect* effect, size_t index, motes_error* warning) {
    return guard(warning, [&]() -> motes_status {
        const std::span<const Error> own = required(effect)->compiled.warnings();
        const std::vector<Error>& more = effect->import_warnings;
        if (index >= own.size() + more.size()) return MOTES_NOT_FOUND;
        return fail(MOTES_OK, index < own.size() ? own[index] : more[index - own.size()],
                    required(warning));
    });
}

const char* motes_effect_name(const motes_effect* effect) {
    return effect != nullptr ? to_c(effect->compiled.name()) : nullptr;
}

uint32_t motes_effect_dimensions(const motes_effect* effect) {
    return effect != nullptr ? effect->compiled.source().dimensions : 0;
}

size_t motes_effect_emitter_count(const motes_effect* effect) {
    return effect != nullptr ? effect->compiled.expanded().emitters.size() : 0;
}

const char* motes_effect_emitter_name(const motes_effect* effect, size_t emitter) {
    if (emitter >= motes_effect_emitter_count(effect)) return nullptr;
    return to_c(effect->compiled.emitter_name(emitter));
}

motes_status motes_effect_find_emitter(const motes_effect* effect, const char* name,
                                       size_t* emitter) {
    return guard([&] {
        const auto found = required(effect)->compiled.find_emitter(required(name));
        if (found) *required(emitter) = *found;
        return found ? MOTES_OK : MOTES_NOT_FOUND;
    });
}

motes_status motes_effect_parameter(const motes_effect* effect, size_t index,
                                    motes_parameter* parameter) {
    return guard([&] {
        const std::vector<NamedValue>& declared = required(effect)->compiled.source().parameters;
        if (index >= declared.size()) return MOTES_NOT_FOUND;
        const auto& [name, value] = declared[index];
        // A 2D effect may leave out a vector's z.
        const std::size_t parts = value.parts.empty() ? 1 : value.parts.size() == 4 ? 4 : 3;
        *required(parameter) = {name.c_str(), parts, {value.number}};
        for (std::size_t i = 0; i < value.parts.size(); ++i)
            parameter->value[i] = value.parts[i].number;
        return MOTES_OK;
    });
}

} // extern "C"

} // namespace motes::detail::c
