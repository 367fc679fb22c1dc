#pragma once

#include "files/import/unity/assets.hpp"

namespace motes::detail::unity {

/// Unity's numbers for the blend factors.
enum class Factor : std::uint8_t {
    zero,
    one,
    destination_color,
    source_color,
    one_minus_destination_color,
    source_alpha,
    one_minus_source_color,
    destination_alpha,
    one_minus_destination_alpha,
    source_alpha_saturate,
    one_minus_source_alpha
};

using Factors = std::pair<Factor, Factor>;

/// The saved properties of a material, in any version's layout.
class Properties {
public:
    explicit Properties(const Node& material);

    /// Each is missing if there is none.
    [[nodiscard]] const Node& operator[](std::string_view name) const;
    [[nodiscard]] const Node& texture(std::string_view name) const {
        return (*this)[name]["m_Texture"];
    }
    [[nodiscard]] bool has_keyword(std::string_view keyword) const;

    /// The names of those that hold a texture.
    [[nodiscard]] std::vector<std::string> textures() const;

    /// Drops those that the text of a shader does not name.
    void keep_only_those_in(std::string_view shader);

private:
    Node material_;
    std::map<std::string, Node, std::less<>> values_;
};

/// What a shader does, as far as a particle shows it.
struct Shader {
    std::optional<Factors> factors{}; ///< Nothing if they are not known.
    std::string color{};              ///< The property that multiplies the texture, if any.
    float gain = 1;                   ///< Multiplies that colour, and its alpha.
    std::string texture = "_MainTex";
    bool takes_particle_color = true;
    bool is_lit = false;
    bool has_options = false; ///< Its material chooses the blend, soft particles and more.
    bool is_premultiplied = false;
    std::string unknown{}; ///< What to call one that is only approximated.
};

/// Never runs or compiles one. It may drop properties that the shader does not have.
[[nodiscard]] Shader identify_shader(Assets& assets, const Reference& shader,
                                     Properties& properties);

} // namespace motes::detail::unity
