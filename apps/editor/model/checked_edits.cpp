#include "model/checked_edits.hpp"

#include "model/edits.hpp"

#include <motes/texture.hpp>

#include <algorithm>

namespace motes::editor {
namespace {

constexpr double usual_duration = 2;
constexpr std::size_t max_fixes = 256;

Edit giving(const std::string& field, const JsonValue& value) {
    return [=](EffectText& text) {
        return text.root().find(field) != nullptr ? Status{} : text.set(field, value);
    };
}

/// A stream goes on as it did, and a burst stays a single one.
Status give_duration(EffectText& text, const std::string& emitter) {
    if (text.root().find(emitter + ".duration") != nullptr) return {};
    if (text.root().find(emitter + ".emit.rate") != nullptr ||
        text.root().find(emitter + ".emit.per_distance") != nullptr)
        (void)giving(emitter + ".loop", JsonValue::boolean(true))(text);
    return text.set(emitter + ".duration", JsonValue::number(usual_duration));
}

/// 1 for any texture but a built-in flipbook.
std::uint32_t cells_of(std::string_view texture) {
    const auto found = std::ranges::find(builtin_textures(), texture, &BuiltinTexture::source);
    return found != builtin_textures().end() ? found->cells : 1;
}

Status set_main_texture(EffectText& text, const std::string& draw, const std::string& name) {
    const JsonValue* old = text.root().find(draw + ".texture");
    const bool leaves_flipbook = !is_asset_file(name) ? !name.starts_with("data:")
                                                      : old != nullptr && cells_of(old->text) > 1;
    if (Status set = text.set(draw + ".texture", JsonValue::string(name)); !set) return set;
    const JsonValue* given = text.root().find(draw + ".flipbook");
    if (cells_of(name) == 1)
        return given != nullptr && leaves_flipbook ? text.erase(draw + ".flipbook") : Status{};
    JsonValue book = given != nullptr ? *given : JsonValue::object();
    std::erase_if(book.children,
                  [](const JsonValue& one) { return one.key == "atlas" || one.key == "frames"; });
    const JsonValue cells = JsonValue::number(cells_of(name));
    book.put("columns", cells).put("rows", cells);
    if (given == nullptr) book.put("blend", JsonValue::boolean(true));
    return text.set(draw + ".flipbook", book);
}

/// For a layer that works on the frames of a flipbook.
Status give_blended_frames(EffectText& text, const std::string& draw) {
    if (text.root().find(draw + ".flipbook") != nullptr)
        return text.set(draw + ".flipbook.blend", JsonValue::boolean(true));
    return set_main_texture(text, draw, "builtin:billow");
}

/// A vector of a 2D effect may lack its z.
Status give_depth(EffectText& text, const std::string& path) {
    const JsonValue* vector = text.root().find(path);
    return vector != nullptr && vector->children.size() == 2
               ? text.append(path, JsonValue::number(0))
               : Status{};
}

/// What may mend the `fault` that a change at `path` has caused, the likeliest first.
std::vector<Edit> fixes_for(const std::string& path, const Error& fault, EditRules rules) {
    const std::string field = fault.field;
    const std::string emitter = emitter_of(field);
    const auto says = [&](std::string_view words) {
        return fault.message.find(words) != std::string::npos;
    };
    std::vector<Edit> all{[=](EffectText& text) { return give_depth(text, field); }};
    if (says("'duration'") && !path.ends_with(".duration"))
        all.emplace_back([=](EffectText& text) { return give_duration(text, emitter); });
    if (field.ends_with(".mesh")) all.push_back(giving(field, JsonValue::string("builtin:cube")));
    if (says("'flight' needs"))
        all.push_back(giving(parent_of(field) + ".rate", JsonValue::number(10)));
    if (says("add a 'collide'") && !lies_within(path, emitter + ".update")) {
        const JsonValue collide = JsonValue::object().put("type", JsonValue::string("collide"));
        all.emplace_back(
            [=](EffectText& text) { return text.append(emitter + ".update", collide); });
    }
    if (const std::size_t layers = path.find(".material.layers");
        layers != std::string::npos && says("needs a 'flipbook'")) {
        all.emplace_back([draw = path.substr(0, layers)](EffectText& text) {
            return give_blended_frames(text, draw);
        });
    }
    const bool is_idle = says("' needs ") || field == emitter + ".loop";
    if ((rules.prunes || is_idle) && !lies_within(path, field) && path != "dimensions")
        all.emplace_back([=](EffectText& text) { return reset_field(text, field); });
    return all;
}

/// Applies fixes for as long as each clears a fault. Nothing unless that leads to a valid
/// effect.
std::optional<Version> with_fixes(const Document& document, Version broken, const std::string& path,
                                  EditRules rules) {
    std::vector<std::string> faults{broken.effect.error().text()};
    for (std::size_t round = 0; round < faults.size() && round < max_fixes; ++round) {
        for (const Edit& fix : fixes_for(path, broken.effect.error(), rules)) {
            EffectText text = broken.text;
            if (!fix(text) || text.text() == broken.text.text()) continue;
            Version tried{text, document.compile(text.text())};
            if (tried.effect) return tried;
            if (std::ranges::count(faults, tried.effect.error().text()) > 0) continue;
            faults.push_back(tried.effect.error().text());
            broken = std::move(tried);
            break;
        }
    }
    return std::nullopt;
}

Status apply_checked(Document& document, const std::string& path, const Edit& edit,
                     EditRules rules) {
    auto [text, was_valid] = document.before_step(path);
    if (Status edited = edit(text); !edited) return edited;
    if (text.text() == document.text().text() && !document.has_deferred_edit()) return {};
    Version version{text, document.compile(text.text())};
    if (!version.effect && was_valid) {
        std::optional<Version> valid = with_fixes(document, version, path, rules);
        if (!valid && !rules.may_break) return Error{version.effect.error().message};
        if (valid) version = *std::move(valid);
    }
    document.accept(path, std::move(version));
    return {};
}

} // namespace

Status checked_edit(Document& document, const std::string& path, const Edit& edit,
                    EditRules rules) {
    document.end_step();
    Status applied = apply_checked(document, path, edit, rules);
    document.end_step();
    return applied;
}

Status continued_edit(Document& document, const std::string& path, const Edit& edit,
                      EditRules rules) {
    if (!document.is_dragging || !document.is_large())
        return apply_checked(document, path, edit, rules);
    return document.change_deferred(path, edit, [=](Document& settled) {
        return static_cast<bool>(apply_checked(settled, path, edit, rules));
    });
}

Status set_field(Document& document, const std::string& path, const JsonValue& value,
                 EditRules rules) {
    return continued_edit(
        document, path, [=](EffectText& text) { return text.set(path, value); }, rules);
}

Status remove_field(Document& document, const std::string& path) {
    return checked_edit(document, path, [&](EffectText& text) { return reset_field(text, path); });
}

Status add_element(Document& document, const std::string& list, const FieldInfo& element,
                   std::string_view type) {
    return checked_edit(document, list, [&](EffectText& text) {
        JsonValue fresh = initial_value(element, text, list, type);
        if (type == "motion_vectors") {
            fresh.put("texture", JsonValue::string("builtin:billow_motion"))
                .put("strength", JsonValue::number(0.02));
        }
        return text.append(list, fresh);
    });
}

Status set_asset(Document& document, const std::string& path, const std::string& name) {
    const bool is_main = path.ends_with("].draw.texture") || path.ends_with("].head.texture");
    return checked_edit(document, path, [&](EffectText& text) {
        return is_main ? set_main_texture(text, parent_of(path), name)
                       : text.set(path, JsonValue::string(name));
    });
}

bool lacks_floor(const EffectText& text) {
    if (text.root().find("colliders[0]") != nullptr) return false;
    const FieldInfo& module = emitter_format().find("update")->fields[0];
    return std::ranges::any_of(elements_of(text, "emitters"), [&](const JsonValue& emitter) {
        const JsonValue* modules = emitter.find("update");
        return modules != nullptr && std::ranges::any_of(modules->children, [&](const auto& one) {
                   return type_of(&one, module) == "collide";
               });
    });
}

Status add_floor(EffectText& text) {
    return text.append("colliders", JsonValue::object().put("type", JsonValue::string("plane")));
}

} // namespace motes::editor
