#include "editor/editing.hpp"
#include "model/bars.hpp"
#include "model/clipboard.hpp"
#include "model/curve_keys.hpp"
#include "model/gizmo.hpp"
#include "model/names.hpp"
#include "model/templates.hpp"
#include "model/tree.hpp"
#include "model/values.hpp"

#include <motes/effect_file.hpp>
#include <motes/texture.hpp>

#include <random>

namespace motes::editor {
namespace {

/// Makes the edits that the widgets make, anywhere in the format.
class Monkey {
public:
    explicit Monkey(unsigned seed) : random_(seed) {}

    void edit(Document& document) {
        const std::size_t count = emitter_names(document.text()).size();
        const std::size_t one = below(std::max<std::size_t>(count, 1));
        const std::size_t kind = count == 0 ? 0 : below(6);
        if (kind == 0) edit_tree(document, one, below(count + 1));
        if (kind == 1) drag(document, one);
        if (kind == 2) copy_or_rename(document, one);
        if (kind > 2) edit_within(document, emitter_path(one), emitter_format());
        document.end_step();
    }

private:
    std::size_t below(std::size_t limit) { return random_() % limit; }
    double share() { return static_cast<double>(below(200)) / 100; }

    template <class List>
    auto one_of(const List& list) {
        return list[below(list.size())];
    }

    void edit_tree(Document& document, std::size_t one, std::size_t other) {
        const std::string name = "火 \"%s\" ##" + std::to_string(below(9));
        const std::vector<Edit> edits{
            [&](EffectText& text) { return duplicate_emitter(text, one); },
            [&](EffectText& text) { return remove_with_children(text, one); },
            [&](EffectText& text) { return move_emitter(text, one, other); },
            [&](EffectText& text) { return rename_emitter(text, one, name); },
            [&](EffectText& text) { return make_child(text, one, other); },
            [&](EffectText& text) { return make_root(text, one); },
            add_floor};
        (void)(below(4) == 0
                   ? paste_emitters(document, effect_with(one_of(emitter_templates()), 3), other)
                   : checked_edit(document, "edit", one_of(edits)));
    }

    void drag(Document& document, std::size_t one) {
        const BarGrip grip{static_cast<BarGrip::Part>(below(5))};
        const Placement placement =
            shape_placement_of(document.text(), one).value_or(placement_of(document.text(), one));
        const auto axis = static_cast<int>(below(3));
        const double by = share();
        std::vector<Edit> edits{
            [&](EffectText& text) { return drag_bar(text, one, grip, 1, by, 0.01); },
            [&](EffectText& text) { return add_burst(text, one, by, 0.01); }};
        if (placement.rotation && placement.scale) {
            edits.emplace_back([&](EffectText& text) {
                return text.set(placement.path + ".rotation", turned(placement, axis, 90 * by));
            });
            edits.emplace_back([&](EffectText& text) {
                return text.set(placement.path + ".scale", scaled(placement, axis, by));
            });
        }
        if (const auto paths = curves_within(document.text(), ""); !paths.empty()) {
            edits.emplace_back([&, path = one_of(paths)](EffectText& text) {
                JsonValue curve = *text.root().find(path);
                if (axis == 0)
                    curve =
                        with_preset(curve, one_of(curve_presets()).curve, *field_at(text, path));
                set_slope(curve, below(keys_of(curve).size()), {}, 0, by - 1);
                return text.set(path, curve);
            });
        }
        (void)continued_edit(document, "drag", one_of(edits));
    }

    void copy_or_rename(Document& document, std::size_t one) {
        const Document source = *Document::from_preset(one_of(presets()).name);
        const auto fields = fields_of_kind(
            source.text(), {FieldInfo::Kind::value, FieldInfo::Kind::typed}, "emitters[0]");
        const std::string field = one_of(fields);
        const std::string clip = copy_field(source, field);
        const std::string home = paste_target_of(clip, one);
        const std::span<const JsonValue> parameters = elements_of(document.text(), "parameters");
        const std::string parameter = parameters.empty() ? "none" : one_of(parameters).key;
        switch (below(6)) {
        case 0: (void)paste_emitters(document, copy_emitter(source, 0), one, one); break;
        case 1: (void)rename_named(document, "parameters", parameter, parameter + "_2"); break;
        case 2: (void)remove_named(document, "parameters", parameter); break;
        case 3:
            (void)set_asset(document, emitter_path(one) + ".draw.texture",
                            std::string(one_of(builtin_textures()).source));
            break;
        default:
            (void)paste_field(
                document,
                home.empty() ? emitter_path(one) + field.substr(emitter_of(field).size()) : home,
                clip);
        }
    }

    void edit_within(Document& document, const std::string& path, const FieldInfo& field) {
        using Kind = FieldInfo::Kind;
        const EffectText text = document.text();
        const JsonValue* given = text.root().find(path);
        const auto change = [&](const Edit& edit) { (void)checked_edit(document, path, edit); };
        const std::string_view type =
            field.fields.empty() || field.fields[0].fields.empty()
                ? ""
                : field.fields[0].fields[below(field.fields[0].fields.size())].name;
        if (given != nullptr && !field.required && &field != &emitter_format() && below(6) == 0) {
            change([&](EffectText& edited) { return reset_field(edited, path); });
        } else if (field.kind == Kind::list &&
                   (given == nullptr || given->children.empty() || below(3) == 0)) {
            (void)add_element(document, path, field.fields[0], type);
        } else if (field.kind == Kind::list) {
            edit_within(document, element_path(path, below(given->children.size())),
                        field.fields[0]);
        } else if (field.kind == Kind::typed && below(2) == 0) {
            change([&](EffectText& edited) {
                return set_type(edited, path, field, field.fields[below(field.fields.size())].name);
            });
        } else if (field.kind == Kind::typed || field.kind == Kind::section) {
            const auto& members =
                (field.kind == Kind::typed ? *field.find(type_of(given, field)) : field).fields;
            const bool implied = field.kind == Kind::typed && given == nullptr;
            if (members.empty() || implied) return;
            const FieldInfo& member = members[below(members.size())];
            edit_within(document, member_path(path, member.name), member);
        } else if (field.kind != Kind::map) {
            set_leaf(document, path, field,
                     given != nullptr ? *given : initial_value(field, text, path));
        }
    }

    void set_leaf(Document& document, const std::string& path, const FieldInfo& field,
                  JsonValue value) {
        if (!field.words.empty()) value = JsonValue::string(field.words[below(field.words.size())]);
        if (value.type == JsonValue::Type::number)
            value = JsonValue::number(static_cast<double>(below(4)));
        if (field.kind == FieldInfo::Kind::value)
            value = in_form(value, static_cast<Form>(below(5)), field);
        if (form_of(value) == Form::curve)
            add_key(value, static_cast<double>(below(10)) / 10, field);
        if (!set_field(document, path, value, {.prunes = !field.words.empty()})) return;
        EXPECT_TRUE(*document.text().root().find(path) == value) << path;
    }

    std::mt19937 random_;
};

TEST_F(Editing, AnyEditsAllUndoneGiveTheFirstBytesAndAllRedoneTheLast) {
    for (unsigned seed = 0; seed < 15; ++seed) {
        Document document = open_sample(seed);
        Monkey monkey(seed);
        for (int i = 0; i < 20; ++i) monkey.edit(document);
        const std::string last = document.text().text();
        EXPECT_TRUE(document.modified()) << seed;
        while (!document.undo_label().empty()) document.undo();
        EXPECT_EQ(document.text().text(), contents_of(file)) << seed;
        EXPECT_FALSE(document.modified());
        while (!document.redo_label().empty()) document.redo();
        EXPECT_EQ(document.text().text(), last) << seed;
    }
}

TEST_F(Editing, WhatIsSavedLoadsAsWhatWasEditedAndNothingInvalidIsSaved) {
    int refused = 0;
    for (unsigned seed = 100; seed < 112; ++seed) {
        Document document = open_sample(seed);
        Monkey monkey(seed);
        for (int i = 0; i < 20; ++i) {
            monkey.edit(document);
            if (i % 7 == 3) (void)set_field(document, rate, json(R"("1 +")"), {.may_break = true});
            if (!document.error()) continue;
            refused += document.save() ? 0 : 1;
            EXPECT_TRUE(load_effect(file));
            document.undo();
        }
        ASSERT_TRUE(document.save()) << seed;
        const auto loaded = load_effect(document.file());
        ASSERT_TRUE(loaded) << loaded.error().text();
        EXPECT_TRUE(loaded->source() == document.effect().source()) << seed;
    }
    EXPECT_GT(refused, 0);
}

TEST_F(Editing, NoEditButTypingMakesAValidEffectInvalid) {
    for (unsigned seed = 200; seed < 212; ++seed) {
        Document document = open_sample(seed);
        Monkey monkey(seed);
        for (int i = 0; i < 40; ++i) {
            monkey.edit(document);
            ASSERT_FALSE(document.error()) << seed << document.error()->text();
        }
    }
}

} // namespace
} // namespace motes::editor
