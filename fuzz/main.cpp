// Joins the targets to libFuzzer, which leaves alone the flags that start with two dashes:
//     motes-fuzz --list
//     motes-fuzz --target=NAME --seeds=FOLDER
//     motes-fuzz --target=NAME [libFuzzer's flags] FOLDER… | FILE…
#include "mutator.hpp"
#include "targets.hpp"

#include <motes/file.hpp>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <iostream>

namespace {

using namespace motes::fuzz;

const Target* chosen = nullptr;

[[noreturn]] void list_targets() {
    for (const Target& target : targets()) std::cout << target.name << '\n';
    std::exit(0);
}

[[noreturn]] void give_up(std::string_view cause) {
    std::cerr << "motes-fuzz: " << cause << '\n';
    std::exit(2);
}

[[noreturn]] void write_seeds(const std::filesystem::path& folder) {
    int number = 0;
    for (const std::string& seed : chosen->seeds()) {
        const motes::Status written = motes::write_file(folder / std::to_string(++number), seed);
        if (!written) give_up(written.error().text());
    }
    std::exit(0);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    for (const std::string_view flag : std::span(*arguments, *count)) {
        const std::string_view value = flag.substr(flag.find('=') + 1);
        const auto named = std::ranges::find(targets(), value, &Target::name);
        if (flag == "--list") list_targets();
        if (flag.starts_with("--target=") && named != targets().end()) chosen = &*named;
        if (flag.starts_with("--seeds=") && chosen != nullptr) write_seeds(value);
    }
    if (chosen == nullptr) give_up("give --target=NAME, with a name from --list");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    chosen->run({reinterpret_cast<const char*>(data), size});
    return 0;
}

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
    if (seed % 4 == 0) return LLVMFuzzerMutate(data, size, room);
    static Mutator mutator(chosen->seeds());
    std::string input(reinterpret_cast<const char*>(data), size);
    mutator.mutate(input, seed);
    return input.copy(reinterpret_cast<char*>(data), room);
}
// NOLINTEND(readability-identifier-naming)
