#include "core/compile/expand.hpp"

#include "core/compile/compile.hpp"
#include "core/compile/scopes.hpp"
#include "core/effect/asset.hpp"
#include "core/effect/fields.hpp"
#include "core/effect/read.hpp"
#include "core/effect/suggest.hpp"
#include "core/effect/utf8.hpp"
#include "core/effect/validate.hpp"
#include "core/effect/validate_rules.hpp"

#include <motes/file.hpp>
#include <motes/limits.hpp>
#include <motes/presets.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

namespace motes::detail {
namespace {

using NestedFiles = std::map<std::string, std::shared_ptr<const NestedFile>>;

/// A pipe or a device could keep the reader waiting.
Result<std::string> read_from_disk(const std::string& name) {
    std::error_code ignored;
    if (std::filesystem::is_other(path_from_utf8(name), ignored))
        return Error{"it is not a file", name};
    return read_file(path_from_utf8(name));
}

Result<Effect> read_nested(const std::string& name, std::string_view text) {
    Result<Node> root = parse_tree(text);
    if (!root) return Error{root.error().message, name, root.error().line, root.error().column};
    Effect effect;
    Finding found = read_tree(*root, catalog(), effect);
    if (!found) found = validate(effect, catalog());
    if (found) return SourceText{&*root, text, name}.locate(*found);
    return effect;
}

std::string preset_hint(std::string_view name) {
    if (name.find_first_of("./\\") != std::string_view::npos) return {};
    std::vector<std::string_view> names;
    for (const Preset& preset : presets()) names.push_back(preset.name);
    return "; and " + unknown_name("preset", name, names);
}

/// A path from the folder of a nested file, as one from the folder that `folder` starts at.
std::string rebased(std::string name, const std::filesystem::path& folder) {
    std::ranges::replace(name, '\\', '/');
    return to_utf8((folder / path_from_utf8(name)).lexically_normal());
}

Emitter unseen_emitter(const std::string& name) {
    Emitter emitter;
    emitter.name = name;
    emitter.draw.type = DrawType::none;
    return emitter;
}

/// Lists the emitters of an effect and of those inside it, depth first.
class Expander {
public:
    Expander(EffectProgram& effect, const Loaders* loaders) : effect_(effect), loaders_(loaders) {
        effect.nests.resize(1);
        effect.expanded = effect.source;
        effect.expanded.emitters.clear();
        if (!effect.source.origin.file.empty())
            open_.push_back(to_utf8(effect.source.origin.file.lexically_normal()));
    }

    /// `folder` leads from the outermost effect's folder to that of the nest's file.
    Finding add_nest(std::size_t nest, const std::filesystem::path& folder) {
        const Effect& own = effect_.effect_of(nest);
        for (std::size_t i = 0; i < own.emitters.size(); ++i) {
            Emitter emitter = own.emitters[i];
            emitter.name = full_name(nest, name_of(own, i));
            if (Finding found = check_time_scale(emitter, {nest, i})) return found;
            const bool is_entry = !emitter.effect.empty() && emitter.enabled;
            if (Finding found = is_entry ? add_entry(std::move(emitter), {nest, i}, folder)
                                         : add_emitter(std::move(emitter), {nest, i}, folder))
                return found;
        }
        return {};
    }

private:
    [[nodiscard]] std::string full_name(std::size_t nest, const std::string& name) const {
        return nest == 0 ? name : effect_.nests[nest].entry.name + '/' + name;
    }

    /// At an entry or an emitter that has not been added.
    static Fault fault_at(const EmitterTraits& at, std::string_view field, std::string message) {
        return {fmt::format("nests[{}].effect.emitters[{}]{}", at.nest, at.entry_index, field),
                std::move(message)};
    }

    /// The scales of an emitter and of the entries round it multiply, within the limits of one.
    [[nodiscard]] Finding check_time_scale(const Emitter& emitter, const EmitterTraits& at) const {
        constexpr float rounding = 1.00001F;
        const Field& field = fields::time_scale;
        const float scale = effect_.nests[at.nest].time_scale * emitter.time_scale;
        if (!emitter.enabled || (scale * rounding >= field.min && scale <= field.max * rounding))
            return {};
        return fault_at(at, ".time_scale",
                        fmt::format("with those of the entries round it, this 'time_scale' comes "
                                    "to {:g}; the product must be from {:g} to {:g}",
                                    scale, field.min, field.max));
    }

    Finding add_emitter(Emitter emitter, const EmitterTraits& traits,
                        const std::filesystem::path& folder) {
        if (effect_.traits.size() == limits::emitters) {
            return fault_at(traits, "",
                            fmt::format("with the effects inside it, the effect has more than the "
                                        "limit of {} emitters",
                                        limits::emitters));
        }
        if (!names_.insert(emitter.name).second) {
            return fault_at(traits, ".name",
                            fmt::format("another emitter already goes by the name {}; choose "
                                        "another",
                                        quote(emitter.name)));
        }
        if (!emitter.enabled) {
            emitter = unseen_emitter(emitter.name);
            emitter.capacity = 0;
            emitter.enabled = false;
        }
        for (Rule& rule : emitter.on) rule.spawn = full_name(traits.nest, rule.spawn);
        Effect holder;
        holder.emitters.push_back(std::move(emitter));
        for_each_asset_file(holder, [&](std::string& name, auto /*kind*/) {
            if (!folder.empty()) name = rebased(name, folder);
        });
        effect_.expanded.emitters.push_back(std::move(holder.emitters[0]));
        effect_.traits.push_back(traits);
        return {};
    }

    [[nodiscard]] bool is_spawned(const EmitterTraits& entry) const {
        const Effect& outer = effect_.effect_of(entry.nest);
        const std::string name = name_of(outer, entry.entry_index);
        return std::ranges::any_of(outer.emitters, [&](const Emitter& parent) {
            return std::ranges::count(parent.on, name, &Rule::spawn) != 0;
        });
    }

    Finding add_entry(Emitter entry, EmitterTraits at, const std::filesystem::path& folder) {
        const bool is_preset = find_preset(entry.effect) != nullptr;
        const std::string path = is_preset ? entry.effect : rebased(entry.effect, folder);
        const auto file = open(path, is_preset);
        if (!file) return fault_at(at, ".effect", file.error().message);

        const std::size_t index = effect_.nests.size();
        Nest nest{at.nest, std::move(entry), at.entry_index, *file, is_spawned(at)};
        const Nest& outer = effect_.nests[at.nest];
        nest.root = nest.is_spawned ? effect_.traits.size() : outer.root;
        nest.spawn_depth = outer.spawn_depth + (nest.is_spawned ? 1 : 0);
        nest.is_placed =
            nest.entry.transform != EmitterTransform{} || (outer.is_placed && !nest.is_spawned);
        nest.time_scale = outer.time_scale * nest.entry.time_scale;
        effect_.nests.push_back(nest);
        Finding found = check_entry(index);
        at.spawns = index;
        if (!found && nest.is_spawned) found = add_emitter(unseen_emitter(nest.entry.name), at, {});
        if (found) return found;

        open_.push_back((*file)->name);
        found = add_nest(index,
                         is_preset ? std::filesystem::path() : path_from_utf8(path).parent_path());
        open_.pop_back();
        return found;
    }

    [[nodiscard]] Finding check_entry(std::size_t index) const {
        const Nest& nest = effect_.nests[index];
        const std::string place = fmt::format("nests[{}]", index);
        if (nest.entry.duration.is_set() && !nest.is_spawned) {
            return Fault{place + ".duration", "only an effect that a rule spawns takes a "
                                              "'duration'; give one to its emitters instead"};
        }
        if (nest.file->text.empty()) return {};
        const std::vector<NamedValue>& declared = nest.file->effect.parameters;
        for (const NamedValue& given : nest.entry.parameters) {
            if (find_value(declared, given.name) != nullptr) continue;
            std::vector<std::string_view> known;
            known.reserve(declared.size());
            for (const NamedValue& each : declared) known.push_back(each.name);
            return Fault{place + ".parameters." + given.name,
                         known.empty()
                             ? fmt::format("{} has no parameters", quote(nest.entry.effect))
                             : unknown_name("parameter", given.name, known),
                         std::nullopt, true};
        }
        return {};
    }

    /// Each file is read once. An error is the whole message for the entry.
    Result<std::shared_ptr<const NestedFile>> open(const std::string& path, bool is_preset) {
        const std::string name = is_preset ? path : rebased(path, effect_.source.folder);
        if (const auto first = std::ranges::find(open_, name); first != open_.end()) {
            return Error{
                fmt::format("the effect is inside itself: {} has {}; remove one entry",
                            printable(fmt::format("{}", fmt::join(first, open_.end(), " has "))),
                            printable(name))};
        }
        if (open_.size() > limits::effect_depth || effect_.nests.size() > limits::nested_effects) {
            return Error{
                fmt::format("the limit on effects inside one effect is {}, at most {} deep",
                            limits::nested_effects, limits::effect_depth)};
        }
        std::shared_ptr<const NestedFile>& file = files_[name];
        if (!file) {
            Result<NestedFile> read = load(name, path, is_preset);
            if (!read) return read.error();
            if (!is_preset) effect_.expanded.origin.imported.push_back(path_from_utf8(name));
            file = std::make_shared<const NestedFile>(*std::move(read));
        }
        bytes_ += file->text.size();
        if (bytes_ <= limits::file_bytes) return file;
        return Error{fmt::format("with each use counted, the effects inside this one have more "
                                 "than the limit of {} bytes",
                                 limits::file_bytes)};
    }

    [[nodiscard]] Result<std::string> text_of(const std::string& name) const {
        if (loaders_->effect) return loaders_->effect(name);
        if (!effect_.source.origin.file.empty()) return read_from_disk(name);
        return Error{"this effect is from no file, and its Loaders have no 'effect'", name};
    }

    [[nodiscard]] Result<NestedFile> load(const std::string& name, const std::string& path,
                                          bool is_preset) const {
        if (!is_preset && loaders_ == nullptr) return NestedFile{name};
        const Result<std::string> text =
            is_preset ? std::string(find_preset(name)->text) : text_of(name);
        if (!text)
            return Error{"cannot use the effect: " + text.error().text() + preset_hint(path)};
        Result<Effect> read = read_nested(name, *text);
        if (!read) return Error{"in " + read.error().text()};
        return NestedFile{name, *text, *std::move(read)};
    }

    EffectProgram& effect_;
    const Loaders* loaders_;
    NestedFiles files_;
    std::vector<std::string> open_; ///< The files that are being expanded, from the outermost.
    std::set<std::string> names_;
    std::size_t bytes_ = 0;
};

/// If the path starts with `list[i]`, it loses that, and this is i.
std::optional<std::size_t> take_index(std::string& path, std::string_view list) {
    if (!path.starts_with(std::string(list) + '[')) return std::nullopt;
    std::size_t index = 0;
    std::from_chars(&path[list.size() + 1], path.data() + path.size(), index);
    path.erase(0, path.find(']') + 1);
    return index;
}

/// Makes the path one in a nest's own file, and returns that nest.
std::size_t take_nest(const EffectProgram& effect, std::string& path) {
    if (const auto emitter = take_index(path, "emitters")) {
        path.insert(0, fmt::format("emitters[{}]", effect.traits[*emitter].entry_index));
        return effect.traits[*emitter].nest;
    }
    const std::optional<std::size_t> nest = take_index(path, "nests");
    if (!nest) return 0;
    if (constexpr std::string_view inside = ".effect."; path.starts_with(inside)) {
        path.erase(0, inside.size());
        return *nest;
    }
    path.insert(0, fmt::format("emitters[{}]", effect.nests[*nest].entry_index));
    return effect.nests[*nest].outer;
}

} // namespace

const Preset* find_preset(std::string_view name) {
    const auto found = std::ranges::find(presets(), name, &Preset::name);
    return found != presets().end() ? &*found : nullptr;
}

Finding expand(EffectProgram& effect, const Loaders* loaders) {
    return Expander(effect, loaders).add_nest(0, {});
}

Error locate(const EffectProgram& effect, Fault fault, const SourceText& text) {
    std::size_t nest = take_nest(effect, fault.field);
    if (nest == 0) return text.locate(std::move(fault));
    const NestedFile& file = *effect.nests[nest].file;
    const Result<Node> root = parse_tree(file.text);
    const Error inner = SourceText{root ? &*root : nullptr, file.text, file.name}.locate(fault);
    while (effect.nests[nest].outer != 0) nest = effect.nests[nest].outer;
    return text.locate(
        {fmt::format("emitters[{}].effect", effect.nests[nest].entry_index), "in " + inner.text()});
}

} // namespace motes::detail
