#pragma once

#include "model/document.hpp"

#include <memory>

namespace motes::editor {

/// A copy of unsaved work that outlives a crash. Its owner holds a lock on it, which the system
/// frees however the process ends: so a copy that can be locked is one that was left behind.
class Recovery {
public:
    /// One with a new name in the folder. It makes no file until `keep`.
    explicit Recovery(const fs::path& folder);

    /// Takes over the latest copy that no running editor owns. Null if there is none.
    [[nodiscard]] static std::unique_ptr<Recovery> find_abandoned(const fs::path& folder);

    Recovery(const Recovery&) = delete;
    Recovery& operator=(const Recovery&) = delete;

    /// Leaves the copy, if there is one, for the next editor to find.
    ~Recovery();

    Status keep(const Draft& draft);
    [[nodiscard]] Result<Draft> read() const;
    void discard();

private:
    bool lock();

    fs::path file_;
    int lock_ = -1;
};

} // namespace motes::editor
