#pragma once

#include <motes/vulkan.hpp>

#include <gmock/gmock.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace motes::test {

/// Stands between the library and the loader. Its instances have the validation layers, with those
/// of synchronisation, and it counts the calls that can fail and fails any of them.
class CheckedDriver : public testing::Test {
public:
    static VKAPI_ATTR PFN_vkVoidFunction VKAPI_CALL find(VkInstance instance, const char* name);

    std::vector<std::string> messages; ///< The layers' warnings and errors.
    std::map<std::string, int> calls;  ///< By name.
    std::optional<int> successes_left; ///< So many calls succeed, and the next one fails.
    std::string failing;               ///< This function always fails.
    VkResult failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;

protected:
    void SetUp() override;
    void TearDown() override; ///< Expects no message. The layers also report what has leaked.
};

/// With a compiler that remembers its results, for all tests.
vulkan::RendererOptions renderer_options();

template <class T>
T value_of(Result<T> result) {
    if (!result) throw std::runtime_error(result.error().text());
    return *std::move(result);
}

inline std::string text_of(const Status& status) {
    return status ? "" : status.error().text();
}

} // namespace motes::test
