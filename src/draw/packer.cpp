#include "draw/packer.hpp"

#include "draw/band.hpp"
#include "world/lookahead.hpp"
#include "world/team.hpp"

#include <algorithm>
#include <new>

namespace motes::detail {
namespace {

/// From this many records on, they would leave the cache before a renderer read them.
constexpr std::size_t least_streamed = 200'000;

static_assert(sizeof(Sprite) == sprite_words * sizeof(float));

/// Writes the records of the chunk that has just run, if they are its results. Returns how near
/// each is, if the style is sorted.
const float* finish_chunk(const Interpreter& interpreter, std::size_t count, const Style& style,
                          float* records) {
    const std::size_t words = style.layout == Layout::billboard ? 0 : sprite_words;
    if (words != 0) {
        std::array<const float*, sprite_words> arrays{};
        for (std::size_t i = 0; i < words; ++i) arrays[i] = interpreter.results(i);
        interpreter.kernels().interleave(arrays, count, records);
    }
    return style.phase == Phase::by_depth ? interpreter.results(words) : nullptr;
}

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
    const Style& style = instances.front()->emitters[emitter].program->style;
    const bool in_company = instances.size() >= Simulator::least_gathered;
    first_word_ = records.size();
    for (std::size_t i = 0; i < instances.size(); ++i) {
        if (i % Convoy::most_members == 0) {
            present_.preview(
                instances.subspan(i, std::min(Convoy::most_members, instances.size() - i)),
                emitter);
        }
        lookahead::fetch_for_drawing(instances, i, emitter);
        const InstanceState& instance = *instances[i];
        const EmitterState& state = instance.emitters[emitter];
        if (style.layout == Layout::ribbon) {
            strands_.gather(instance, state, present_, [&] { pack_bands(style, records, order); });
            continue;
        }
        const Store* next =
            i + 1 < instances.size() ? &instances[i + 1]->emitters[emitter].store : nullptr;
        const Machine::Succession succession(present_.machine(), state.store, next);
        present_.offer(instance, state, state.particles->draw,
                       [&](const Store& store, const Program& program) {
                           pack_store(state, store, program, records, in_company);
                       });
    }
    if (style.layout == Layout::ribbon || records.size() == first_word_) return;
    for (auto& caravan : caravans_) pack_caravan(caravan, style, records);
    if (style.phase == Phase::by_depth) order.close(style, nearness_.data());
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

void Packer::pack_store(const EmitterState& emitter, const Store& store, const Program& program,
                        Records& records, bool in_company) {
    const Style& style = emitter.program->style;
    if (!records.make_room(store.size(), style.words())) return;
    if (style.phase == Phase::by_depth) {
        const std::size_t count = (records.size() - first_word_) / style.words() + store.size();
        if (count > nearness_.size() && !nearness_.reserve(count * 9 / 8)) return;
    }
    if (in_company && store.size() <= program.footprint.most_in_convoy) {
        auto& caravan = caravans_[&store == &emitter.store ? 0 : 1];
        if (!caravan.convoy().fits(program, store.size())) pack_caravan(caravan, style, records);
        caravan.add(program, present_.stint(), present_.machine().memory_at(store, store.first()),
                    store.size(), records.size());
    } else {
        present_.resume();
        pack_large(emitter, store, records);
    }
    records.extend(store.size() * style.words());
}

float* Packer::nearness_at(std::size_t word, const Style& style) const {
    if (style.phase != Phase::by_depth) return nullptr;
    return nearness_.data() + (word - first_word_) / style.words();
}

// Kernels write whole vectors, so the records are made apart, and copied to their exact places.
void Packer::pack_caravan(Caravan<std::size_t>& caravan, const Style& style, Records& records) {
    if (caravan.program() == nullptr) return;
    if (!carried_.reserve(chunk_size * sprite_words)) throw std::bad_alloc();
    Interpreter& interpreter = present_.driver().interpreter();
    interpreter.memory().bind(Bank::record, carried_.data());
    caravan.run(present_.driver());
    const float* nearness =
        finish_chunk(interpreter, caravan.convoy().size(), style, carried_.data());
    for (std::size_t i = 0; i < caravan.riders().size(); ++i) {
        const auto& [stint, first, count] = caravan.riders()[i];
        const std::size_t word = caravan.notes()[i];
        std::copy_n(carried_.data() + first * style.words(), count * style.words(),
                    records.at(word));
        if (nearness != nullptr) std::copy_n(nearness + first, count, nearness_at(word, style));
    }
    caravan.clear();
}

void Packer::pack_large(const EmitterState& emitter, const Store& store, Records& records) {
    const Style& style = emitter.program->style;
    const bool by_depth = style.phase == Phase::by_depth;
    const auto pack = [&](Packer& packer, Range rows, Stores stores) {
        const std::size_t word = records.size() + (rows.first - store.first()) * style.words();
        packer.pack_rows(store, rows, style, records.at(word), nearness_at(word, style), stores);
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
}

void Packer::pack_rows(const Store& store, Range rows, const Style& style, float* records,
                       float* nearness, Stores stores) {
    Machine& machine = present_.machine();
    Interpreter& interpreter = machine.interpreter();
    for (std::size_t row = rows.first; row < rows.end; row += chunk_size) {
        const std::size_t count = std::min(chunk_size, rows.end - row);
        interpreter.memory().bind(Bank::record, records);
        machine.run(store, row, count, row + count, stores);
        const float* found = finish_chunk(interpreter, count, style, records);
        if (found != nullptr) nearness = std::copy_n(found, count, nearness);
        records += count * style.words();
    }
    if (stores == Stores::streaming) interpreter.kernels().finish_streaming();
}

void Packer::pack_bands(const Style& style, Records& records, DepthOrder& order) {
    const Bands bands(strands_, style, sight_);
    const Points& points = strands_.points();
    for (const Strands::Strand strand : strands_.strands()) {
        if (!bands.add(strand, records) || style.phase != Phase::by_depth) continue;
        const Vec3 middle =
            (points.get(point::position, strand.head) + points.get(point::position, strand.tail)) *
            0.5F;
        order.close_band(style, sight_.nearness(middle));
    }
}

} // namespace motes::detail
