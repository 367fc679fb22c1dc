#include <motes/spirv.hpp>

#include <fmt/format.h>

#include <cstring>

namespace motes {
namespace {

/// A driver trusts a module, so at least its instructions must tile it, and its entry point, which
/// may be any of its functions, must have all that it calls.
bool is_whole_module(const std::vector<std::uint32_t>& words) {
    constexpr std::uint32_t magic = 0x07230203;
    constexpr std::size_t header_words = 5;
    constexpr std::uint32_t op_function = 54;
    constexpr std::uint32_t op_function_end = 56;
    constexpr std::uint32_t op_function_call = 57;
    if (words.size() <= header_words || words[0] != magic) return false;
    std::vector<std::uint32_t> defined;
    std::vector<std::uint32_t> called;
    std::uint32_t op = 0;
    for (std::size_t at = header_words; at < words.size();) {
        const std::size_t length = words[at] >> 16U;
        op = words[at] & 0xffffU;
        if (length == 0 || length > words.size() - at) return false;
        if (op == op_function && length > 2) defined.push_back(words[at + 2]);
        if (op == op_function_call && length > 3) called.push_back(words[at + 3]);
        at += length;
    }
    for (const std::uint32_t function : defined) std::erase(called, function);
    return op == op_function_end && called.empty();
}

/// `read` gives the bytes of a file by its name, and `path_of` its name for an error.
template <class Read, class PathOf>
Result<SpirvShader> read_modules(std::uint64_t key, Read read, PathOf path_of) {
    SpirvShader shader;
    for (const auto& [ending, words] :
         {std::pair(".vert.spv", &shader.vertex), {".frag.spv", &shader.fragment}}) {
        const std::string name = shader_name(key) + ending;
        const Result<std::string> bytes = read(name);
        Error error =
            bytes ? Error{"this is not a whole SPIR-V module", path_of(name)} : bytes.error();
        if (bytes && !bytes->empty() && bytes->size() % sizeof(std::uint32_t) == 0) {
            words->resize(bytes->size() / sizeof(std::uint32_t));
            std::memcpy(words->data(), bytes->data(), bytes->size());
        }
        if (is_whole_module(*words)) continue;
        error.message += "; export the effect with 'motes shaders --language spirv', from the "
                         "same version of motes";
        return error;
    }
    return shader;
}

} // namespace

std::string shader_name(std::uint64_t key) {
    return fmt::format("{:016x}", key);
}

Result<SpirvShader> load_spirv(const std::filesystem::path& folder, std::uint64_t key) {
    return read_modules(
        key, [&](const std::string& name) { return read_file(folder / name); },
        [&](const std::string& name) {
            const std::u8string path = (folder / name).u8string();
            return std::string(path.begin(), path.end());
        });
}

Result<SpirvShader> load_spirv_from(const FileReader& reader, std::string_view folder,
                                    std::uint64_t key) {
    const auto path_of = [&](const std::string& name) {
        return folder.empty() ? name : fmt::format("{}/{}", folder, name);
    };
    return read_modules(
        key, [&](const std::string& name) { return read_file_from(reader, path_of(name)); },
        path_of);
}

} // namespace motes
