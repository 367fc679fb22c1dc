#pragma once

#include "graphics/gpu/print_glsl.hpp"
#include "graphics/gpu/shader_source.hpp"

#include <fmt/format.h>

#include <string>
#include <string_view>

namespace motes::detail {

struct ShaderConstant {
    template <class Integer>
    constexpr ShaderConstant(std::string_view called, Integer integer)
        : name(called), value(static_cast<std::size_t>(integer)) {}

    std::string_view name;
    std::size_t value;
};

/// Joins the parts of one shader, and notes the numbers that its programs need.
class ShaderWriter {
public:
    void add(std::string_view text) { text_ += text; }

    template <class... Values>
    void line(fmt::format_string<Values...> format, Values&&... values) {
        text_ += fmt::format(format, std::forward<Values>(values)...);
        text_ += '\n';
    }

    void constant(const ShaderConstant& constant);
    void array(std::string_view name, std::size_t size);
    void program(const Program& program, const GlslNames& names);

    /// Puts before it all what every shader starts with.
    [[nodiscard]] ShaderSource finish() &&;

private:
    std::string text_;
    KernelNumbers numbers_;
    std::size_t words_ = 0;
};

} // namespace motes::detail
