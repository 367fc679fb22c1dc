#include "image/sample_files.hpp"
#include "import/import_test_base.hpp"

#include <motes/file.hpp>

namespace motes::test {
namespace {

using namespace std::string_literals;
using testing::AllOf;
using testing::ContainsRegex;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::StartsWith;
using PlistReading = ImportTest;

/// The two jet files hold one dictionary, as Python's plistlib writes it.
std::string sample(const std::string& name) {
    return *read_file(MOTES_SOURCE_DIR "/tests/import/files/" + name);
}

/// A file whose third line is `line`.
std::string with_line(const std::string& line) {
    return "<plist><dict>\n<key>maxParticles</key><real>5</real>\n" + line + "\n</dict></plist>";
}

std::string utf16(std::u16string_view text) {
    std::string bytes = "\xFE\xFF";
    for (const char16_t unit : text) bytes += big_endian(unit, 2);
    return bytes;
}

/// The first object is the root. An index takes one byte.
std::string binary_plist(const std::vector<std::string>& objects) {
    std::string bytes = "bplist00";
    std::string table;
    for (const std::string& object : objects) {
        table += big_endian(bytes.size(), 4);
        bytes += object;
    }
    return bytes + table + big_endian(0x0401, 8) + big_endian(objects.size(), 8) +
           big_endian(0, 8) + big_endian(bytes.size(), 8);
}

TEST_F(PlistReading, AnOrdinaryFileIsA2dEffectWithNoWarning) {
    const Imported imported = import_keys({{"sourcePositionx", "160"}, {"// a comment", "0"}});
    EXPECT_EQ(imported.format, "cocos");
    EXPECT_EQ(imported.effect.source().dimensions, 2);
    EXPECT_THAT(imported.warnings, IsEmpty());
}

TEST_F(PlistReading, NumbersStoredAsStringsGiveTheSameEffect) {
    EXPECT_EQ(emitter_of({{"maxParticles", xml_string("600.01")},
                          {"speed", xml_string(" +2.5e1 ")},
                          {"blendFuncDestination", xml_string("771.0")}}),
              emitter_of({{"maxParticles", "<integer>600</integer>"}, {"speed", "25"}}));
}

TEST_F(PlistReading, ABinaryPlistGivesTheSameEffect) {
    const Effect binary = import_bytes(sample("jet_binary.plist")).effect.source();
    EXPECT_EQ(binary, import_bytes(sample("jet_xml.plist")).effect.source());
    EXPECT_EQ(binary.emitters[0].emit.rate, Value(200));
    EXPECT_THAT(binary.emitters[0].draw.texture, StartsWith("data:image/png"));
}

TEST_F(PlistReading, ABinaryPlistNamesAFileInAnyScript) {
    write("é火🔥.png", tiff_file(sample_image()));
    EXPECT_EQ(import_bytes(sample("jet_binary.plist")).effect.source().emitters[0].draw.texture,
              "é火🔥.png");
}

TEST_F(PlistReading, AByteOrderMarkOrUtf16ChangesNothing) {
    const std::string text = plist_text();
    const Effect plain = import_bytes(text).effect.source();
    EXPECT_EQ(import_bytes("\xEF\xBB\xBF" + text).effect.source(), plain);
    EXPECT_EQ(import_bytes(utf16(std::u16string(text.begin(), text.end()))).effect.source(), plain);
}

TEST_F(PlistReading, TextIsReadUpToWhatDoesNotFitWithAWarning) {
    EXPECT_EQ(emitter_of({{"speed", "12,5"}}).start.speed, Value(12));
    EXPECT_THAT(warnings_of({{"speed", "12,5"}, {"maxRadius", "__maxRadius__"}}),
                ElementsAre(HasSubstr("'__maxRadius__', which is not a number; it is read as 0"),
                            HasSubstr("'12,5', which is not a number; it is read as 12")));
}

TEST_F(PlistReading, AMisspeltKeyIsIgnoredWithItsPlaceAndTheNearestName) {
    EXPECT_THAT(warnings_of({{"Speed", "5"}}),
                ElementsAre("effect.plist:4:1: the key 'Speed' is ignored, as in Cocos; did you "
                            "mean 'speed'?"));
}

TEST_F(PlistReading, SettingsThatCocosIgnoresAreReported) {
    for (const std::string key :
         {"emissionRate", "blendAdditive", "positionType", "absolutePosition"}) {
        EXPECT_THAT(warnings_of({{key, "1"}}), ElementsAre(HasSubstr(key + "' is ignored")));
    }
}

TEST_F(PlistReading, EachFaultGivesItsPlaceAndCause) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"<key>speed</key><array/>", "3:17: 'speed' must be a number"},
        {"<key>speed</key><real>nan</real>", "3:17: 'speed' is 'nan'"},
        {"<key>speed</key><real>1e999</real>", "3:17: 'speed' is '1e999'"},
        {"<key>speed</key><rael>1</rael>", "3:17: unknown tag 'rael'; did you mean 'real'?"},
        {"<key>speed</key><real>1<b/></real>", "3:24: 'real' holds only text"},
        {"<key>speed</key>", "3:1: the key 'speed' needs a value"},
        {"<!--é--><real>1</real>", "3:9: expected a <key>"},
        {"<key>speed</key><real>1</string>", "3:26: malformed XML"},
        {"<key>emitterType</key><real>2</real>", "3:23: 'emitterType' is 2"},
        {"<key>textureFileName</key><dict/>", "3:27: 'textureFileName' must be a <string>"},
    };
    for (const auto& [line, error] : cases) {
        EXPECT_THAT(error_of(with_line(line)), StartsWith("effect.plist:" + error));
    }
}

TEST_F(PlistReading, PlacesCountCharactersAndAnyLineEnding) {
    EXPECT_THAT(error_of("<plist>\r\n<dict>\r <true/></dict></plist>"), HasSubstr(":3:2: "));
    EXPECT_THAT(error_of(utf16(u"<plist><dict>\n<!--火🔥--><true/></dict></plist>")),
                HasSubstr(":2:10: "));
}

TEST_F(PlistReading, OtherXmlAndOtherPlistsAreRefused) {
    EXPECT_THAT(error_of("<svg/>"), AllOf(HasSubstr(":1:1: "), HasSubstr("its root is 'svg'")));
    EXPECT_THAT(error_of("<plist><array/></plist>"), HasSubstr("holds one <dict>"));
    EXPECT_THAT(error_of("<plist><dict><key>frames</key><dict/></dict></plist>"),
                HasSubstr(":1:8: this plist is not a particle effect"));
}

TEST_F(PlistReading, EveryCutShortFileIsRefused) {
    const std::string xml = sample("jet_xml.plist");
    for (std::size_t size = 1; size <= xml.rfind('>'); ++size) {
        ASSERT_THAT(error_of(xml.substr(0, size)),
                    ContainsRegex("^effect.plist:[0-9]+:[0-9]+: .*cut short"))
            << size;
    }
    const std::string binary = sample("jet_binary.plist");
    for (std::size_t size = 6; size < binary.size(); ++size) {
        ASSERT_THAT(error_of(binary.substr(0, size)), HasSubstr("binary plist at byte")) << size;
    }
}

TEST_F(PlistReading, EntitiesAndExcessAreRefused) {
    EXPECT_THAT(error_of("<!DOCTYPE plist [<!ENTITY a \"5\">]>" + with_line("")),
                HasSubstr("XML entities are not read"));
    std::string keys;
    for (int i = 0; i < 1024; ++i) keys += "<key>k" + std::to_string(i) + "</key><true/>";
    EXPECT_THAT(error_of(with_line(keys)), HasSubstr("limit of 1024 keys"));
    EXPECT_THAT(error_of(with_line(std::string(100'000, '<'))), HasSubstr("limit of 100000 tags"));
}

TEST_F(PlistReading, ABinaryPlistThatHoldsItselfIsRead) {
    const Imported imported =
        import_bytes(binary_plist({"\xD2\1\2\3\0"s, "\x5CmaxParticles", "\x52me", "\x10\7"}));
    EXPECT_THAT(imported.warnings.back().message, HasSubstr("the key 'me' is ignored"));
}

TEST_F(PlistReading, ABinaryPlistWithBadReferencesIsRefused) {
    EXPECT_THAT(error_of(binary_plist({"\xD1\1\7", "\x51k"})), HasSubstr("object that it lacks"));
    EXPECT_THAT(error_of(binary_plist({"\xDF\x13" + big_endian(~0ULL, 8)})),
                HasSubstr("past its end"));
    const std::string long_value = "\x5F\x12" + big_endian(1 << 20, 4) + std::string(1 << 20, 'a');
    EXPECT_THAT(error_of(binary_plist({"\xDF\x10\x40" + std::string(128, '\1'), long_value})),
                HasSubstr("past the limit"));
}

TEST_F(PlistReading, TheLastOfARepeatedKeyCountsWithAWarning) {
    const std::string text =
        replaced(plist_text(), "</dict>", "<key>maxParticles</key><real>6</real></dict>");
    EXPECT_EQ(import_bytes(text).effect.source().emitters[0].capacity, 6U);
    EXPECT_THAT(warnings_in(text), ElementsAre(HasSubstr("the key 'maxParticles' is repeated")));
}

} // namespace
} // namespace motes::test
