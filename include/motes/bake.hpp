#pragma once

#include <motes/take.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

// The library motes::bake: an effect as frames that any engine can show. It needs no display: it
// makes a `gl::Offscreen`, and leaves no context current. docs/how-to/baking.md is its manual.
namespace motes::bake {

inline constexpr int most_frames = 100'000;
inline constexpr int most_supersample = 8;
inline constexpr double least_fps = 0.01;
inline constexpr double most_fps = 1000;

/// Frames are numbered from 0, and both ends are included.
struct FrameRange {
    int first = 0;
    int last = 0;

    [[nodiscard]] int count() const { return last - first + 1; }
};

/// Moves and resizes the frame that is chosen, in shares of that frame.
struct Crop {
    float x = 0;    ///< To the right.
    float y = 0;    ///< Up.
    float size = 1; ///< Below 1 it comes closer.

    bool operator==(const Crop&) const = default;
};

struct Options {
    Shot shot{}; ///< Its size is one frame's.
    /// What is left out of these two is chosen so that the frames hold all that shows of an effect
    /// that ends, whole cycles of one that repeats, and otherwise about two seconds, and so that
    /// they fill a sheet.
    std::optional<int> frames{};
    std::optional<double> fps{};
    /// The first frame's time. By default it is when the effect first shows, or for one that goes
    /// on, when it has built up. With both `frames` and `fps`, an effect that ends starts at 0.
    std::optional<double> start{};
    bool loop = false;          ///< The last frame leads into the first.
    int supersample = 2;        ///< Samples along each side of a pixel.
    bool premultiplied = false; ///< Not for GIF or WebP.
    /// Draws only these. They have the pixels that they have in the whole job.
    std::optional<FrameRange> range{};
    int padding = 1;              ///< In a sheet: pixels round each frame, which repeat its edge.
    std::optional<int> columns{}; ///< Of a sheet, which by default is nearly square.
    int quality = 90;             ///< Of WebP, from 0 to 100, which is lossless.
    /// Frames all that shows, to the farthest spark. Otherwise the effect's body fills the frame.
    bool whole = false;
    Crop crop{};
    /// Rounds each side of a frame up to a power of two, and so those of a sheet. There the padding
    /// is taken from the frame, so that the cells divide the sheet evenly.
    bool power_of_two = false;
};

enum class Format : std::uint8_t {
    sheet,    ///< "NAME.png", with a JSON atlas beside it.
    sequence, ///< A PNG name that has "####" or "%04d" for each frame's number.
    gif,
    webp,
};

/// Tells it by the file's name.
Result<Format> format_of(const std::filesystem::path& output);

/// Where frames lie in a sheet, in pixels: in rows from the top left, each in a cell with its
/// padding.
struct SheetLayout {
    Viewport frame{};
    int padding = 0;
    std::int64_t columns = 1;
    std::int64_t rows = 1;
    std::int64_t width = 1; ///< Of the whole sheet.
    std::int64_t height = 1;

    [[nodiscard]] std::int64_t cell_width() const {
        return frame.width + std::int64_t{2} * padding;
    }
    [[nodiscard]] std::int64_t cell_height() const {
        return frame.height + std::int64_t{2} * padding;
    }

    /// Of the frame in a cell, without its padding.
    [[nodiscard]] std::int64_t left(int cell) const {
        return cell % columns * cell_width() + padding;
    }
    [[nodiscard]] std::int64_t top(int cell) const {
        return cell / columns * cell_height() + padding;
    }
};

/// That of the sheet which `write_frames` makes of so many frames.
[[nodiscard]] SheetLayout lay_out_sheet(const Options& options, int frames);

/// How the last frame leads into the first.
enum class Seam : std::uint8_t {
    none,      ///< It does not.
    wrapped,   ///< Particles that outlive the last frame go on in the first.
    crossfade, ///< The first frames fade from those that would follow the last.
};

/// What was baked.
struct Baked {
    int frames = 0; ///< In the whole job.
    FrameRange range{};
    double fps = 0;
    double start = 0; ///< Frame n shows the time `start` + n / `fps`.
    Seam seam = Seam::none;
    Camera camera{};
    float pivot_x = 0; ///< Where the instance is played, in shares of a frame from its top left.
    float pivot_y = 0;
    bool empty = false;                         ///< Every frame that was drawn is one flat colour.
    std::vector<std::filesystem::path> files{}; ///< Those written; a sheet comes before its atlas.
    std::vector<Error> fallbacks{};             ///< As in `Still`.
    std::vector<Error> warnings{};
    Viewport size{}; ///< Of one frame.
};

enum class Stage : std::uint8_t { planning, framing, drawing, writing };

struct Progress {
    Stage stage = Stage::planning;
    int done = 0;
    int total = 0; ///< 0 if it is not known.
};

/// Called often, on the caller's thread, and must leave the current context as it is. Returning
/// false cancels the job, which then fails.
using OnProgress = std::function<bool(const Progress& progress)>;

/// Takes each frame in order, under the same rule. An error ends the job.
using OnFrame = std::function<Status(int number, Image image)>;

/// Draws the frames that a file of this format would have. With one driver, the same arguments give
/// the same bytes.
Result<Baked> draw_frames(const Take& take, const Options& options, const OnFrame& on_frame,
                          const OnProgress& on_progress = {}, Format format = Format::sequence);

/// Draws them and writes them in the format that `output` names. If it fails or is cancelled, every
/// file is as it was. A sheet's atlas is "NAME.json", or "NAME.atlas.json" if that holds something
/// other than an atlas, such as an effect. It fails before it draws if it would replace one of the
/// effect's `input_files`. A sequence removes the later frames that a longer bake left.
Result<Baked> write_frames(const Take& take, const Options& options,
                           const std::filesystem::path& output, const OnProgress& on_progress = {});

} // namespace motes::bake
