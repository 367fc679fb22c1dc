#include "core/compile/effect_program.hpp"

#include "core/effect/suggest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes {
namespace detail {
namespace {

bool is_finite_number(const Value& value) {
    return value.form == Value::Form::number && std::isfinite(value.number);
}

} // namespace

std::optional<std::size_t> EffectProgram::find_parameter(std::string_view name) const {
    const auto found = std::ranges::find(parameters, name, &Parameter::name);
    if (found == parameters.end()) return std::nullopt;
    return static_cast<std::size_t>(found - parameters.begin());
}

Status EffectProgram::assign(std::string_view name, const Value& value,
                             std::span<float> values) const {
    const std::optional<std::size_t> index = find_parameter(name);
    if (!index) {
        std::vector<std::string_view> known;
        known.reserve(parameters.size());
        for (const Parameter& parameter : parameters) known.push_back(parameter.name);
        return Error{known.empty()
                         ? fmt::format("the effect has no parameters, so none is {}", quote(name))
                         : unknown_name("parameter", name, known)};
    }
    const std::size_t size = parameters[*index].size;
    const std::span<const Value> parts =
        value.form == Value::Form::vector ? std::span(value.parts) : std::span(&value, 1);
    const bool short_by_one =
        parts.size() + 1 == size && (size == 4 || (size == 3 && source.dimensions == 2));
    if ((parts.size() != size && !short_by_one) || !std::ranges::all_of(parts, is_finite_number)) {
        const std::string_view kind = size == 1 ? "number" : size == 3 ? "vector" : "colour";
        return Error{
            fmt::format("the parameter {} takes a constant, finite {}", quote(name), kind)};
    }
    float* place = &values[*index * parameter_size];
    place[2] = 0;
    place[3] = 1;
    std::ranges::transform(parts, place, &Value::number);
    return {};
}

double as_written(float seconds) {
    double scale = 1;
    for (int digits = 0; digits <= 12; ++digits, scale *= 10) {
        const double rounded = std::floor(seconds * scale + 0.5) / scale;
        if (static_cast<float>(rounded) == seconds) return rounded;
    }
    return seconds;
}

} // namespace detail

CompiledEffect::CompiledEffect(std::shared_ptr<const detail::EffectProgram> program)
    : program_(std::move(program)) {}

const Effect& CompiledEffect::source() const {
    return program_->source;
}

const Effect& CompiledEffect::expanded() const {
    return program_->expanded;
}

std::string_view CompiledEffect::name() const {
    return program_->file_name;
}

std::string_view CompiledEffect::emitter_name(std::size_t emitter) const {
    if (emitter >= program_->emitters.size()) return {};
    return program_->emitters[emitter].name;
}

std::optional<std::size_t> CompiledEffect::find_emitter(std::string_view name) const {
    const auto& emitters = program_->emitters;
    const auto found = std::ranges::find(emitters, name, &detail::EmitterProgram::name);
    if (found == emitters.end()) return std::nullopt;
    return static_cast<std::size_t>(found - emitters.begin());
}

std::size_t CompiledEffect::bytes_per_particle(std::size_t emitter) const {
    if (emitter >= program_->emitters.size()) return 0;
    return program_->emitters[emitter].lean.layout.columns * sizeof(float);
}

std::span<const Error> CompiledEffect::warnings() const {
    return program_->warnings;
}

Status CompiledEffect::check_parameter(std::string_view name, const Value& value) const {
    std::vector<float> values = program_->parameter_values;
    return program_->assign(name, value, values);
}

} // namespace motes
