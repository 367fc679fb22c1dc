#include "import/cocos/cocos.hpp"

#include "import/cocos/draw.hpp"
#include "import/cocos/emitter.hpp"
#include "import/cocos/keys.hpp"
#include "import/cocos/settings.hpp"
#include "import/plist.hpp"
#include "import/xml.hpp"

namespace motes::detail {

bool is_cocos(std::string_view bytes) {
    return is_binary_plist(bytes) || is_xml(bytes);
}

Result<Effect> convert_cocos(SourceFile& file) {
    const Result<Plist> plist = read_plist(file);
    if (!plist) return plist.error();

    cocos::Keys keys(*plist, file);
    Emitter emitter = cocos::make_emitter(cocos::read_settings(keys));
    emitter.draw = cocos::read_draw(keys, file.path.parent_path());
    if (const Status read = keys.finish(); !read) return read.error();
    return Effect{.dimensions = 2, .emitters = {std::move(emitter)}};
}

} // namespace motes::detail
