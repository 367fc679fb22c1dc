#pragma once

#include <motes/effect.hpp>
#include <motes/mesh.hpp>
#include <motes/result.hpp>
#include <motes/texture.hpp>
#include <motes/vector_field.hpp>

#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace motes {

namespace detail {
struct EffectProgram;
}

/// An effect that is ready to play. It never changes, so copies are cheap and any thread may use
/// one. Its instances keep it alive.
class CompiledEffect {
public:
    /// The effect as plain data, as it was given to `compile` or read.
    [[nodiscard]] const Effect& source() const;

    /// The effect with each nested effect replaced by its emitters. Emitter indices in all calls
    /// count these emitters. The result is for reading, and not for compiling again.
    [[nodiscard]] const Effect& expanded() const;

    /// The name of the effect's preset, or of its file with no folder or extension; otherwise
    /// empty.
    [[nodiscard]] std::string_view name() const;

    /// The emitter's name, or its index as text if it has none. Empty if there is no such emitter.
    [[nodiscard]] std::string_view emitter_name(std::size_t emitter) const;

    /// The index of the emitter of this name. Nothing if there is none.
    [[nodiscard]] std::optional<std::size_t> find_emitter(std::string_view name) const;

    /// What one live particle of the emitter takes in memory, until the host adds any of its own.
    /// 0 if there is no such emitter.
    [[nodiscard]] std::size_t bytes_per_particle(std::size_t emitter) const;

    /// What is valid but most likely a mistake, such as an emitter that spawns itself without
    /// bound. Each names its field, and for an effect that was read its file, line and column.
    /// Parameters count at their defaults.
    [[nodiscard]] std::span<const Error> warnings() const;

    /// Succeeds if the effect has a parameter of this name that can take this value. Otherwise the
    /// error says why not.
    Status check_parameter(std::string_view name, const Value& value) const;

private:
    friend struct detail::EffectProgram;
    explicit CompiledEffect(std::shared_ptr<const detail::EffectProgram> program);

    std::shared_ptr<const detail::EffectProgram> program_;
};

/// The functions by which compiling opens other files.
struct Loaders {
    /// Opens a mesh that a shape emits from; `load_mesh` of motes::mesh fits. If empty, only
    /// built-in meshes can be emitted from.
    std::function<Result<MeshData>(std::string_view source)> mesh{};
    /// Opens an image that a shape emits from; `load_texture` of motes::image fits. If empty, only
    /// built-in textures can be emitted from.
    std::function<Result<Image>(std::string_view source)> image{};
    /// Opens the files of `vector_field` modules. `load_vector_field` fits, and `load_effect` and
    /// `load_effect_from` supply one if this is empty.
    std::function<Result<VectorField>(std::string_view source)> vector_field{};
    /// Gives the text of a nested effect's file. If empty, an effect that has an `Origin::file`
    /// reads such files from the disk, and any other can nest only presets.
    std::function<Result<std::string>(std::string_view source)> effect{};
};

/// Validates the effect and compiles it. An error names the field at fault. Reads no file, but
/// through the loaders or as `Loaders::effect` says.
Result<CompiledEffect> compile(Effect effect, const Loaders& loaders = {});

} // namespace motes
