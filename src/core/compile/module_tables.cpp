#include "core/compile/module_tables.hpp"

#include "core/compile/trace_modules.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace motes::detail {
namespace {

Result<RowTable> table_of_module(const Module& module, EffectProgram& effect,
                                 const ShapeFiles& files) {
    const ModuleType& type = type_of(module);
    if (type.tabulate == nullptr) return RowTable{};
    const std::string& file =
        std::ranges::find(module.settings, "file", &NamedValue::name)->value.text;
    const std::string key = module.type + ' ' + files.source(file);
    if (const auto known = effect.file_tables.find(key); known != effect.file_tables.end())
        return known->second;

    const Result<std::vector<TableRow>> rows = type.tabulate(file, files);
    if (!rows) return rows.error();
    if (const std::optional<RowTable> added = add_table(effect.tables, *rows))
        return effect.file_tables[key] = *added;
    return Error{fmt::format("with this the effect's files hold more than the limit of {} vectors, "
                             "where a triangle that it emits from counts as three",
                             max_rows)};
}

} // namespace

std::optional<Fault> add_module_tables(EffectProgram& effect, EmitterSource& source,
                                       const ShapeFiles& files) {
    for (const Module& module : source.emitter.update) {
        const Result<RowTable> table = table_of_module(module, effect, files);
        if (!table) {
            return Fault{
                fmt::format("{}.update[{}].file", source.place.path, source.module_tables.size()),
                table.error().message};
        }
        source.module_tables.push_back(*table);
    }
    return std::nullopt;
}

} // namespace motes::detail
