#include "draw/packer.hpp"

#include "draw/band.hpp"
#include "world/team.hpp"

#include <algorithm>
#include <cstring>

namespace motes::detail {
namespace {

/// From this many records on, they would leave the cache before a renderer read them.
constexpr std::size_t least_streamed = 200'000;

constexpr std::size_t sprite_words = sizeof(Sprite) / sizeof(float);

bool is_worth_sheets(std::span<const InstanceState* const> instances, std::size_t emitter,
                     const Team& team) {
    std::size_t cost = 0;
    for (const InstanceState* instance : instances) {
        const std::size_t size = instance->emitters[emitter].store.size();
        if (size >= Team::least_split) return false;
        cost += size + Team::emitter_cost;
    }
    return instances.size() > 1 && cost >= Team::least_shared &&
           team.may_run(*instances[0]->emitters[emitter].program);
}

} // namespace

void Packer::open(Simulator& simulator, double remainder, const Sight& sight) {
    sight_ = sight;
    present_.open(simulator, remainder, sight);
    team_ = simulator.team();
    if (team_ == nullptr) return;
    hands_.resize(team_->crew().hands());
    sheets_.resize(team_->crew().most_pieces());
    for (std::size_t i = 0; i < hands_.size(); ++i)
        hands_[i].open(team_->hand(i), remainder, sight);
}

void Packer::pack(std::span<const InstanceState* const> instances, std::size_t emitter,
                  Records& records, DepthOrder& order) {
    if (team_ == nullptr || !is_worth_sheets(instances, emitter, *team_) ||
        !pack_on_sheets(instances, emitter, records, order)) {
        pack_alone(instances, emitter, records, order);
    }
}

void Packer::pack_alone(std::span<const InstanceState* const> instances, std::size_t emitter,
                        Records& records, DepthOrder& order) {
    for (const InstanceState* instance : instances) {
        const EmitterState& state = instance->emitters[emitter];
        const Style& style = state.program->style;
        if (style.layout == Layout::ribbon) {
            strands_.gather(*instance, state, present_, [&] { pack_bands(style, records, order); });
        } else {
            present_.show(*instance, state, state.particles->draw,
                          [&](const Store& store) { pack_store(state, store, records, order); });
        }
    }
}

/// False, with nothing added, if the births that are shown meet the world's limit: which of them
/// fit depends on their order.
bool Packer::pack_on_sheets(std::span<const InstanceState* const> instances, std::size_t emitter,
                            Records& records, DepthOrder& order) {
    const Crew& crew = team_->crew();
    const Pieces pieces({0, instances.size()}, sheets_.size());
    const std::span sheets = std::span(sheets_).first(pieces.count());
    const std::uint64_t room = present_.room();
    team_->brief(BodyView::ahead);
    crew.share(sheets.size(), [&](std::size_t hand, std::size_t i) {
        Packer& packer = hands_[hand];
        DepthOrder& own = sheets[i].order;
        own.clear();
        packer.present_.set_room(room);
        packer.pack_alone(instances.subspan(pieces[i].first, pieces[i].size()), emitter,
                          own.records(), own);
        sheets[i].previewed = room - packer.present_.room();
    });
    std::uint64_t previewed = 0;
    std::size_t words = 0;
    for (Sheet& sheet : sheets) {
        previewed += sheet.previewed;
        sheet.place = records.size() + words;
        words += sheet.order.records().size();
    }
    if ((previewed >= room && room != 0) || !records.make_room(words, 1)) return false;
    present_.set_room(room - previewed);
    crew.share(sheets.size(), [&](std::size_t, std::size_t i) {
        const Records& own = sheets[i].order.records();
        std::copy(own.at(0), own.end(), records.at(sheets[i].place));
    });
    records.extend(words);
    for (const Sheet& sheet : sheets) order.adopt(sheet.order);
    return true;
}

void Packer::pack_store(const EmitterState& emitter, const Store& store, Records& records,
                        DepthOrder& order) {
    const Style& style = emitter.program->style;
    const bool by_depth = style.phase == Phase::by_depth;
    if (!records.make_room(store.size(), style.words())) return;
    if (by_depth && store.size() > nearness_.size() && !nearness_.reserve(store.size() * 9 / 8)) {
        return;
    }
    const auto pack = [&](Packer& packer, Range rows, Stores stores) {
        const std::size_t before = rows.first - store.first();
        packer.pack_rows(store, rows, style, records.end() + before * style.words(),
                         by_depth ? nearness_.data() + before : nullptr, stores);
    };
    const bool streams =
        store.size() >= least_streamed && !by_depth && style.layout == Layout::billboard;
    const Stores stores = streams ? Stores::streaming : Stores::cached;
    Range rows{store.first(), store.end()};
    // Streaming starts on a cache line, which holds two records.
    if (streams && records.size() % (2 * record_words) != 0) {
        pack(*this, {rows.first, rows.first + 1}, Stores::cached);
        ++rows.first;
    }
    if (team_ != nullptr && team_->splits(emitter, store)) {
        const Pieces pieces(rows, team_->crew().most_pieces(), chunk_size);
        team_->brief(BodyView::ahead);
        team_->crew().share(pieces.count(), [&](std::size_t hand, std::size_t i) {
            hands_[hand].present_.follow(present_);
            pack(hands_[hand], pieces[i], stores);
        });
    } else {
        pack(*this, rows, stores);
    }
    records.extend(store.size() * style.words());
    if (by_depth) order.close(style, nearness_.data());
}

void Packer::pack_rows(const Store& store, Range rows, const Style& style, float* records,
                       float* nearness, Stores stores) {
    Machine& machine = present_.machine();
    Interpreter& interpreter = machine.interpreter();
    const bool are_sprites = style.layout != Layout::billboard;
    for (std::size_t row = rows.first; row < rows.end; row += chunk_size) {
        const std::size_t count = std::min(chunk_size, rows.end - row);
        interpreter.memory().bind(Bank::record, records);
        machine.run(store, row, count, row + count, stores);
        if (are_sprites) {
            interpreter.kernels().interleave(present_.results<sprite_words>(), count, records);
        }
        if (nearness != nullptr) {
            nearness =
                std::copy_n(interpreter.results(are_sprites ? sprite_words : 0), count, nearness);
        }
        records += count * style.words();
    }
    if (stores == Stores::streaming) interpreter.kernels().finish_streaming();
}

void Packer::pack_bands(const Style& style, Records& records, DepthOrder& order) {
    for (std::size_t i = 0; i < strands_.count(); ++i) {
        if (!add_band(strands_, i, style, sight_, records) || style.phase != Phase::by_depth)
            continue;
        const std::span<const Strands::Point> points = strands_.strand(i);
        const Vec3 middle = (points.front().position + points.back().position) * 0.5F;
        order.close_band(style, sight_.nearness(middle));
    }
}

} // namespace motes::detail
