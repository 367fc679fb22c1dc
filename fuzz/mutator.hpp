#pragma once

#include <random>
#include <string>
#include <string_view>
#include <vector>

namespace motes::fuzz {

/// Changes an input in ways that mostly keep it well formed, so that it gets past the parser: a
/// number becomes an extreme one, or a word, a value or a line becomes one from the seeds.
class Mutator {
public:
    explicit Mutator(const std::vector<std::string>& seeds);

    void mutate(std::string& input, unsigned seed);

private:
    struct Span {
        std::size_t at = 0;
        std::size_t size = 0;
    };

    std::size_t below(std::size_t count) { return random_() % count; }

    /// A run of the characters `parts` that starts with one of `firsts`, or an empty span.
    Span any_run(std::string_view text, std::string_view firsts, std::string_view parts);

    /// What follows one of the `openers`, up to the end of its list, element or line.
    Span any_piece(std::string_view text, std::string_view openers);

    void mutate_text(std::string& text);
    void mutate_binary(std::string& bytes);

    std::string seeds_; ///< Those that are text, joined.
    std::mt19937 random_;
};

} // namespace motes::fuzz
