#include "core/effect/utf8.hpp"
#include "graphics/bake/grid.hpp"
#include "graphics/bake/job.hpp"
#include "graphics/bake/writer.hpp"

#include <motes/input_files.hpp>

#include <fmt/format.h>

#include <algorithm>

namespace motes::bake {
namespace {

namespace fs = std::filesystem;

/// What can be known to fail before the work is done.
Status check_output(const fs::path& output, Format format, const Options& options) {
    std::error_code ignored;
    if (output.has_parent_path() && !fs::is_directory(output.parent_path(), ignored)) {
        return Error{"cannot write the file: there is no such folder"};
    }
    if (options.premultiplied && (format == Format::gif || format == Format::webp)) {
        return Error{"only PNG can hold premultiplied alpha"};
    }
    const double fastest = fastest_rate_of(format);
    if (fastest < most_fps && options.fps > fastest) {
        return Error{fmt::format("browsers show at most {} frames a second of this format, not {}; "
                                 "use fewer, or {}PNG",
                                 fastest, *options.fps, format == Format::gif ? "WebP or " : "")};
    }
    return {};
}

Result<std::unique_ptr<Writer>> open_writer(Format format, const WriterContext& context) {
    switch (format) {
    case Format::sheet: return open_sheet(context);
    case Format::sequence: return open_sequence(context);
    case Format::gif: return open_gif(context);
    case Format::webp: break;
    }
    return open_webp(context);
}

Error about(const fs::path& output, Error error) {
    if (error.file.empty()) error.file = detail::to_utf8(output);
    return error;
}

} // namespace

Result<Format> format_of(const fs::path& output) {
    const std::string extension = detail::lower_case(detail::to_utf8(output.extension()));
    if (extension == ".png") return is_numbered(output) ? Format::sequence : Format::sheet;
    if (extension == ".gif") return Format::gif;
    if (extension == ".webp") return Format::webp;
    return about(output, {"the name must end in .png, .gif or .webp"});
}

Result<Baked> write_frames(const Take& take, const Options& options, const fs::path& output,
                           const OnProgress& on_progress) {
    const auto format = format_of(output);
    if (!format) return format.error();
    const Options sized = with_frame_size(options, *format);
    if (const Status valid = check_output(output, *format, sized); !valid) {
        return about(output, valid.error());
    }
    Reporter reporter(on_progress);
    auto job = plan_job(take, sized, *format, reporter);
    if (!job) return job.error();
    FileSet files(input_files(take.effect.expanded()));
    const auto writer = open_writer(*format, {output, sized, job->baked, files, reporter});
    if (!writer) return about(output, writer.error());

    Status status = draw_job(*job, sized, reporter, [&](int number, Image image) {
        return (*writer)->add(number, std::move(image));
    });
    if (status) status = reporter.report({Stage::writing});
    if (status) status = (*writer)->finish();
    if (status) status = reporter.check();
    job->baked.files = files.paths();
    if (status) status = files.commit();
    if (!status) return status.error();
    return job->baked;
}

} // namespace motes::bake
