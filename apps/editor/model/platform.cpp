#include "model/platform.hpp"

#include "model/files.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#include <share.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include <cstdlib>

namespace motes::editor {
namespace {

std::filesystem::path path_in_variable(const char* name) {
    const char* value = std::getenv(name);
    return path_of(value != nullptr ? value : "");
}

} // namespace

#ifdef _WIN32

std::filesystem::path home_folder() {
    return path_in_variable("USERPROFILE");
}

std::filesystem::path user_state_folder() {
    return path_in_variable("LOCALAPPDATA");
}

int lock_and_open(const std::filesystem::path& file) {
    return _wsopen(file.c_str(), _O_CREAT | _O_RDWR | _O_NOINHERIT, _SH_DENYRW,
                   _S_IREAD | _S_IWRITE);
}

// A file that is open cannot be removed.
void unlock_file(int descriptor, const std::filesystem::path& to_remove) {
    _close(descriptor);
    std::error_code ignored;
    std::filesystem::remove(to_remove, ignored);
}

#else

std::filesystem::path home_folder() {
    return path_in_variable("HOME");
}

std::filesystem::path user_state_folder() {
    const std::filesystem::path chosen = path_in_variable("XDG_STATE_HOME");
    return chosen.is_absolute() ? chosen : home_folder() / ".local" / "state";
}

int lock_and_open(const std::filesystem::path& file) {
    const int descriptor = ::open(file.c_str(), O_CREAT | O_RDWR | O_CLOEXEC, S_IRUSR | S_IWUSR);
    if (descriptor < 0 || ::flock(descriptor, LOCK_EX | LOCK_NB) == 0) return descriptor;
    ::close(descriptor);
    return -1;
}

void unlock_file(int descriptor, const std::filesystem::path& to_remove) {
    std::error_code ignored;
    std::filesystem::remove(to_remove, ignored);
    ::close(descriptor);
}

#endif

} // namespace motes::editor
