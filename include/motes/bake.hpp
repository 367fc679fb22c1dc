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

inline constexpr int most_frames = 100'000; ///< The most frames in one bake.
inline constexpr int most_supersample = 8;  ///< The greatest `Options::supersample`.
inline constexpr double least_fps = 0.01;   ///< The lowest `Options::fps`.
inline constexpr double most_fps = 1000;    ///< The highest `Options::fps`.

/// Some of a bake's frames, which are numbered from 0. Both ends are included.
struct FrameRange {
    int first = 0;
    int last = 0;

    [[nodiscard]] int count() const { return last - first + 1; }
};

/// Moves and resizes the automatic framing, in shares of its size.
struct Crop {
    float x = 0;    ///< To the right.
    float y = 0;    ///< Up.
    float size = 1; ///< Below 1 zooms in.

    bool operator==(const Crop&) const = default;
};

/// What to bake, and how.
struct Options {
    Shot shot{}; ///< The view and the look. `Shot::size` is that of one frame.
    /// The number of frames. By default they fill a sheet, and hold all of an effect that ends,
    /// whole cycles of one that repeats, and otherwise about two seconds.
    std::optional<int> frames{};
    /// Frames a second. By default the rate fits the frames to the effect's length or cycle.
    std::optional<double> fps{};
    /// The first frame's time. By default an effect that ends starts when it first shows, and an
    /// endless one when it has built up. With both `frames` and `fps`, an effect that ends starts
    /// at 0.
    std::optional<double> start{};
    bool loop = false;          ///< The last frame leads into the first.
    int supersample = 2;        ///< Samples along each side of a pixel.
    bool premultiplied = false; ///< Multiplies colours by alpha. Not for GIF or WebP.
    /// Draws only these frames, with the pixels that they have in the whole bake.
    std::optional<FrameRange> range{};
    int padding = 1;              ///< In a sheet: pixels round each frame, which repeat its edge.
    std::optional<int> columns{}; ///< The columns of a sheet, which by default is nearly square.
    int quality = 90;             ///< The quality of WebP, from 0 to 100, which is lossless.
    /// Frames all that shows, to the farthest spark. Otherwise the effect's body fills the frame.
    bool whole = false;
    Crop crop{};
    /// Rounds each side of a frame up to a power of two, and so the sides of a sheet. In a sheet
    /// the padding is taken from the frame, so that the cells divide the sheet evenly.
    bool power_of_two = false;
};

/// The kind of file that a bake writes.
enum class Format : std::uint8_t {
    sheet,    ///< "NAME.png", with a JSON atlas beside it.
    sequence, ///< A PNG name that has "####" or "%04d" for each frame's number.
    gif,
    webp,
};

/// The format that an output file's name stands for. An unknown extension is an error.
Result<Format> format_of(const std::filesystem::path& output);

/// Where frames lie in a sheet, in pixels: in rows from the top left, each in a cell with its
/// padding.
struct SheetLayout {
    Viewport frame{};
    int padding = 0;
    std::int64_t columns = 1;
    std::int64_t rows = 1;
    std::int64_t width = 1;  ///< The whole sheet's.
    std::int64_t height = 1; ///< The whole sheet's.

    [[nodiscard]] std::int64_t cell_width() const {
        return frame.width + std::int64_t{2} * padding;
    }
    [[nodiscard]] std::int64_t cell_height() const {
        return frame.height + std::int64_t{2} * padding;
    }

    /// The x of the frame in a cell, inside its padding.
    [[nodiscard]] std::int64_t left(int cell) const {
        return cell % columns * cell_width() + padding;
    }

    /// The y of the frame in a cell, inside its padding.
    [[nodiscard]] std::int64_t top(int cell) const {
        return cell / columns * cell_height() + padding;
    }
};

/// The layout of the sheet that `write_frames` makes of this many frames.
[[nodiscard]] SheetLayout lay_out_sheet(const Options& options, int frames);

/// How the last frame leads into the first.
enum class Seam : std::uint8_t {
    none,      ///< The frames do not loop.
    wrapped,   ///< Particles that outlive the last frame go on in the first.
    crossfade, ///< The first frames fade from those that would follow the last.
};

/// What was baked.
struct Baked {
    int frames = 0; ///< In the whole bake, whatever the `range`.
    FrameRange range{};
    double fps = 0;
    double start = 0; ///< Frame n shows the time `start` + n / `fps`.
    Seam seam = Seam::none;
    Camera camera{};
    float pivot_x = 0;  ///< The instance's origin, in shares of a frame from its left.
    float pivot_y = 0;  ///< The instance's origin, in shares of a frame from its top.
    bool empty = false; ///< Every frame that was drawn is one flat colour.
    /// The files written. A sheet comes before its atlas.
    std::vector<std::filesystem::path> files{};
    std::vector<Error> fallbacks{}; ///< What ran on the CPU, though the take asks for the GPU.
    std::vector<Error> warnings{};
    Viewport size{}; ///< The size of one frame.
};

enum class Stage : std::uint8_t { planning, framing, drawing, writing };

/// How far one stage of a bake has come.
struct Progress {
    Stage stage = Stage::planning;
    int done = 0;
    int total = 0; ///< 0 if the total is not known.
};

/// Hears of a bake's progress, often, on the caller's thread. It must leave the current OpenGL
/// context as it is. Returning false cancels the bake, which then fails.
using OnProgress = std::function<bool(const Progress& progress)>;

/// Takes each frame in order, on the caller's thread. It must leave the current OpenGL context as
/// it is. An error ends the bake.
using OnFrame = std::function<Status(int number, Image image)>;

/// Draws the frames that a file of this format would have. With one driver, the same arguments give
/// the same bytes.
Result<Baked> draw_frames(const Take& take, const Options& options, const OnFrame& on_frame,
                          const OnProgress& on_progress = {}, Format format = Format::sequence);

/// Draws the take's frames and writes them in the format that `output` names. If the bake fails or
/// is cancelled, every file is as it was. A sheet's atlas is "NAME.json", or "NAME.atlas.json" if
/// that holds something other than an atlas, such as an effect. The call fails before it draws if
/// it would replace one of the effect's `input_files`. A sequence removes the later frames that a
/// longer bake left.
Result<Baked> write_frames(const Take& take, const Options& options,
                           const std::filesystem::path& output, const OnProgress& on_progress = {});

} // namespace motes::bake
