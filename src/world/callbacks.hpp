#pragma once

#include "program/program.hpp"
#include "world/instance.hpp"

#include <motes/callback.hpp>

#include <array>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace motes::detail {

/// The host's code for `callback` modules.
class Callbacks {
public:
    void set(std::string_view name, Callback callback);

    /// Hands the rows to the callback of this name, if there is one.
    void call(std::string_view name, const InstanceState& instance, const Run& run,
              double step_rate);

private:
    std::map<std::string, Callback, std::less<>> named_;
    std::vector<float> ages_;
    std::vector<std::uint64_t> ids_;
    std::vector<std::uint64_t> user_data_;
    std::vector<AttributeSpan> attributes_;
};

} // namespace motes::detail
