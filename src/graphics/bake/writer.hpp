#pragma once

#include "graphics/bake/reporter.hpp"

#include <motes/bake.hpp>
#include <motes/file.hpp>

#include <cmath>
#include <memory>

namespace motes::bake {

/// What a writer is told before the first frame is drawn. It all outlives the writer.
struct WriterContext {
    const std::filesystem::path& output;
    const Options& options;
    Baked& baked; ///< Its camera and pivot are set by the first frame.
    FileSet& files;
    Reporter& reporter;

    /// The time at which this many frames have been shown, in whole ticks. Rounding each time,
    /// and not each duration, keeps the mean rate.
    [[nodiscard]] int ticks_at(int frames, double ticks_a_second) const {
        return static_cast<int>(std::lround(frames * ticks_a_second / baked.fps));
    }
};

/// Turns frames into files of one format, and adds them to the context's set.
class Writer {
public:
    Writer() = default;
    Writer(const Writer&) = delete;
    Writer& operator=(const Writer&) = delete;
    virtual ~Writer() = default;

    virtual Status add(int number, Image image) = 0;
    virtual Status finish() = 0;
};

// Browsers show a frame of 10 ms or less for 100 ms. A GIF counts in hundredths of a second.
inline constexpr double fastest_gif = 50;
inline constexpr double fastest_webp = 90;

/// Each fails if its format cannot hold the frames, or one of its files is an input of the effect.
Result<std::unique_ptr<Writer>> open_sheet(const WriterContext& context);
Result<std::unique_ptr<Writer>> open_sequence(const WriterContext& context);
Result<std::unique_ptr<Writer>> open_gif(const WriterContext& context);
Result<std::unique_ptr<Writer>> open_webp(const WriterContext& context);

/// True if the name has a place for a frame's number.
[[nodiscard]] bool is_numbered(const std::filesystem::path& output);

} // namespace motes::bake
