#pragma once

#include "commands.hpp"

#include <motes/result.hpp>

#include <string>
#include <string_view>

// Results go to standard output, and all else to standard error.
namespace motes::cli {

/// Call it first. Has the console show UTF-8, and makes a file that passes the size limit an error
/// like any other.
void prepare_output();

[[nodiscard]] bool errors_go_to_terminal();

/// Writes to standard output. False once any write has failed, so that long output can stop early.
bool print(std::string_view text);

/// Flushes standard output, and fails if any of it was lost.
Status finish_output();

/// The text with its control characters escaped, so that a terminal shows them and obeys none.
[[nodiscard]] std::string printable(std::string_view text);

/// Prints the error on standard error, and returns `status`.
int fail(const Error& error, int status = exit_failure);

/// Prints it on standard error, marked as a warning.
void warn(Error warning);

} // namespace motes::cli
