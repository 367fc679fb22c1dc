#include "chart.hpp"

#include "effects.hpp"
#include "report.hpp"
#include "table.hpp"

#include <motes/file.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace motes::bench {
namespace {

// Middle tones, which stand out from white and from black.
constexpr std::string_view ink = "#747d88";
constexpr std::string_view our_color = "#e8730c";
constexpr std::string_view other_color = "#8b95a1";

constexpr int margin = 10;
constexpr int panel_width = 430;
constexpr int label_width = 150;
constexpr int longest_bar = 215;
constexpr int row_height = 21;
constexpr double longest_in_fountains = 6; ///< A dearer module would dwarf the others' bars.

struct Bar {
    std::string label;
    double nanoseconds;
    bool ours;
};

struct Panel {
    std::string title;
    std::vector<Bar> bars{};
    double most_nanoseconds = HUGE_VAL; ///< A longer bar is drawn broken.
};

std::string as_xml(std::string_view text) {
    std::string xml;
    for (const char letter : text) {
        if (letter == '&' || letter == '<')
            xml += letter == '&' ? "&amp;" : "&lt;";
        else
            xml += letter;
    }
    return xml;
}

std::string text_at(double x, int y, std::string_view text, std::string_view style = "") {
    return fmt::format("<text x=\"{:.0f}\" y=\"{}\"{}>{}</text>\n", x, y, style, as_xml(text));
}

/// Draws the panels one under another, each to a scale of its own. Returns where they end.
int draw_column(const std::vector<Panel>& panels, int x, int y, std::string& svg) {
    for (Panel panel : panels) {
        if (panel.bars.empty()) continue;
        std::ranges::sort(panel.bars, {}, &Bar::nanoseconds);
        svg += text_at(x, y, panel.title, R"( font-weight="bold")");
        const double full = std::min(panel.bars.back().nanoseconds, panel.most_nanoseconds);
        for (const Bar& bar : panel.bars) {
            y += row_height;
            const auto fill = [&](double from, double to) {
                svg += fmt::format(
                    R"(<rect x="{:.0f}" y="{}" width="{:.1f}" height="14" fill="{}"/>)",
                    x + label_width + from, y - 12, to - from, bar.ours ? our_color : other_color);
            };
            const double length = longest_bar * std::min(bar.nanoseconds / full, 1.0);
            const int dashes = bar.nanoseconds > full ? 3 : 0;
            svg += text_at(x + label_width - 8, y, bar.label, R"( text-anchor="end")");
            fill(0, length - 10 * dashes);
            for (int dash = dashes; dash-- > 0;) fill(length - 10 * dash - 6, length - 10 * dash);
            svg += text_at(x + label_width + length + 6, y, figure(bar.nanoseconds));
        }
        y += 2 * row_height - 6;
    }
    return y;
}

std::vector<Panel> panels_of_peers(const Results& results) {
    std::vector<Panel> panels;
    using Names = std::initializer_list<std::pair<std::string_view, std::string_view>>;
    const auto add = [&](const char* title, std::size_t size, Names names) {
        Panel& panel = panels.emplace_back(Panel{fmt::format("{}, {}", title, with_commas(size))});
        for (const auto& [name, label] : names) {
            if (const Timing* timing = results.find(name, size))
                panel.bars.push_back({std::string(label), timing->nanoseconds, label == "motes"});
        }
    };
    add("A fountain", usual_size,
        {{"motes", "motes"},
         {"limit", "The streaming limit"},
         {"fused", "A hand-fused loop"},
         {"pool", "A pool of structs"},
         {"irrlicht", "Irrlicht"},
         {"osg", "osgParticle"}});
    add("Discs that push each other", usual_size, {{"discs", "motes"}, {"chipmunk", "Chipmunk"}});
    add("Bullets among moving boxes", usual_size, {{"bullets", "motes"}, {"bullet", "Bullet"}});
    add("Sorting depths", usual_size, {{"depths", "motes"}, {"std-sort", "std::sort"}});
    return panels;
}

Panel panel_of_modules(const Results& results) {
    Panel panel{"The fountain with one more module, " + with_commas(usual_size)};
    if (const Timing* plain = results.find("motes", usual_size)) {
        panel.bars.push_back({"(none)", plain->nanoseconds, false});
        panel.most_nanoseconds = plain->nanoseconds * longest_in_fountains;
    }
    for (const Timing& timing : results.timings) {
        if (timing.entry->scene == &module_scene && timing.size == usual_size)
            panel.bars.push_back({timing.entry->label, timing.nanoseconds, true});
    }
    return panel;
}

} // namespace

void write_chart(const Plan& plan, const Results& results, const std::string& file) {
    constexpr int top = 62;
    constexpr std::string_view title =
        "Nanoseconds for a particle in a step, with draw data, on one thread";
    std::string body;
    const int bottom =
        std::max(draw_column(panels_of_peers(results), margin, top, body),
                 draw_column({panel_of_modules(results)}, margin + panel_width, top, body));
    if (body.empty()) throw std::runtime_error("no case of the chart ran at 100,000");
    const std::string svg = fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{2}" role="img">)"
        "\n<title>{3}</title>\n{4}{5}{6}</svg>\n",
        2 * (margin + panel_width), bottom + margin, ink, title,
        text_at(margin, 26, title, R"( font-size="17" font-weight="bold")"), body,
        text_at(margin, bottom - 4,
                fmt::format("Shorter is faster; each group has its own scale. {}.",
                            describe_machine(plan)),
                R"( font-size="12")"));
    must(write_file(file, svg));
}

} // namespace motes::bench
