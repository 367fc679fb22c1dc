// Joins the targets to libFuzzer, which leaves alone the flags that start with two dashes:
//     motes-fuzz --list                 each target, and the length of its longest input
//     motes-fuzz --target=NAME [--samples=FOLDER]… --seeds=FOLDER
//     motes-fuzz --target=NAME [--seconds=N] [libFuzzer's flags] FOLDER… | FILE…
// Its seconds are the processor's. libFuzzer's own go by the clock, which on a busy machine cuts a
// run short and finds hangs that are none.
#include "mutator.hpp"
#include "targets.hpp"

#include <motes/file.hpp>

#include <sys/time.h>

#include <algorithm>
#include <cctype>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <iostream>

namespace {

using namespace motes::fuzz;
namespace fs = std::filesystem;

constexpr int most_seconds_of_an_input = 20;

const Target* chosen = nullptr;
double seconds_of_the_run = 1e9;

[[noreturn]] void list_targets() {
    for (const Target& target : targets())
        std::cout << target.name << ' ' << 1024 * target.most_kibibytes << '\n';
    std::exit(0);
}

[[noreturn]] void give_up(std::string_view cause) {
    std::cerr << "motes-fuzz: " << cause << '\n';
    std::exit(2);
}

void add_samples(const fs::path& folder, std::vector<std::string>& inputs) {
    if (!fs::is_directory(folder)) give_up("there is no folder " + folder.string());
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
        const fs::path& file = entry.path();
        std::string extension = file.extension().string();
        for (char& c : extension) c = static_cast<char>(std::tolower(static_cast<std::uint8_t>(c)));
        if (std::ranges::count(chosen->extensions, extension) == 0 || !fs::is_regular_file(file))
            continue;
        std::string input = chosen->input_of(file);
        if (!input.empty() && input.size() <= 1024 * chosen->most_kibibytes)
            inputs.push_back(std::move(input));
    }
}

[[noreturn]] void write_seeds(const fs::path& folder, const std::vector<fs::path>& samples) {
    std::vector<std::string> inputs = chosen->seeds();
    for (const fs::path& each : samples) add_samples(each, inputs);
    for (std::size_t i = 0; i < inputs.size(); ++i) {
        const motes::Status written = motes::write_file(folder / std::to_string(i), inputs[i]);
        if (!written) give_up(written.error().text());
    }
    std::exit(0);
}

} // namespace

// NOLINTBEGIN(readability-identifier-naming): libFuzzer chose these names.
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    std::vector<fs::path> samples;
    for (const std::string_view flag : std::span(*arguments, *count)) {
        const std::string value(flag.substr(flag.find('=') + 1));
        const auto named = std::ranges::find(targets(), value, &Target::name);
        if (flag == "--list") list_targets();
        if (flag.starts_with("--target=") && named != targets().end()) chosen = &*named;
        if (flag.starts_with("--seconds=")) seconds_of_the_run = std::stod(value);
        if (flag.starts_with("--samples=")) samples.emplace_back(value);
        if (flag.starts_with("--seeds=") && chosen != nullptr) write_seeds(value, samples);
    }
    if (chosen == nullptr) give_up("give --target=NAME, with a name from --list");
    std::signal(SIGPROF, [](int /*signal*/) { std::abort(); });
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const itimerval hang{{}, {most_seconds_of_an_input, 0}};
    setitimer(ITIMER_PROF, &hang, nullptr);
    chosen->run({reinterpret_cast<const char*>(data), size});
    // At this signal libFuzzer prints its counts, and ends well.
    if (static_cast<double>(std::clock()) > seconds_of_the_run * CLOCKS_PER_SEC)
        std::raise(SIGUSR1);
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
