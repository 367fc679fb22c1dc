#pragma once

#include "model/document.hpp"
#include "ui/export_worker.hpp"
#include "ui/pictures.hpp"

#include <span>

namespace motes::editor {

/// Where work begins: an empty effect, a preset from the gallery, or a file.
class StartPage {
public:
    struct Choice {
        std::optional<Result<Document>> document{};
        std::optional<fs::path> file{};
        bool browse = false;
        bool go_back = false;
    };

    /// The pictures are drawn once, and kept in the `cache` folder.
    StartPage(ExportWorker& export_worker, const fs::path& cache);

    /// Fills the current window. `open_name` is that of the document behind it, if any.
    Choice show(std::span<const fs::path> recent, std::string_view open_name);

private:
    struct Card {
        std::string name;
        CompiledEffect effect;
        fs::path picture;
    };

    void show_sidebar(std::span<const fs::path> recent, std::string_view open_name, Choice& choice);
    bool show_card(const Card& card, float width);
    void ask_for_picture(const Card& card);

    ExportWorker& export_worker_;
    std::vector<Card> cards_;
    Pictures pictures_;
    std::string search_;
    std::string being_drawn_;
    std::future<Result<Image>> drawing_;
};

} // namespace motes::editor
