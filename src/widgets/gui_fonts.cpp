// Fonts, found through fontconfig. The atlas starts with ASCII and grows by the characters that
// are drawn, each from a font that has it, so Chinese costs nothing until a scene uses it.
#include <cmath>
#include <cstring>
#include <fontconfig/fontconfig.h>
#include <fstream>
#include <map>

#include "widgets/gui_state.h"

namespace
{

constexpr size_t EXTRA_GLYPH_LIMIT = 3000; // keeps the atlas within any GL's texture size

// What must live until the atlas is built.
struct sources {
    std::map<std::string, std::vector<char>> files;
    std::deque<std::vector<ImWchar>> ranges;
};

const char *property(FcPattern *font, const char *name)
{
    FcChar8 *value = nullptr;
    FcPatternGetString(font, name, 0, &value);
    return value ? reinterpret_cast<const char *>(value) : "";
}

// ImGui's rasteriser reads plain outlines only, and asserts on anything else.
bool is_readable(FcPattern *font)
{
    FcBool colour = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &colour);
    const char *format = property(font, FC_FONTFORMAT);
    return !colour && !strstr(property(font, FC_FILE), ".woff") &&
           (strcmp(format, "TrueType") == 0 || strcmp(format, "CFF") == 0);
}

// Moves the characters that the font has out of `wanted`, into ranges as ImGui takes them.
std::vector<ImWchar> take_glyphs(FcPattern *font, std::set<ImWchar> &wanted)
{
    std::vector<ImWchar> ranges;
    FcCharSet *has = nullptr;
    if (!is_readable(font) || FcPatternGetCharSet(font, FC_CHARSET, 0, &has) != FcResultMatch)
        return ranges;
    for (auto glyph = wanted.begin(); glyph != wanted.end();) {
        if (FcCharSetHasChar(has, *glyph)) {
            ranges.insert(ranges.end(), 2, *glyph);
            glyph = wanted.erase(glyph);
        } else {
            ++glyph;
        }
    }
    return ranges;
}

std::vector<char> &file_bytes(sources &kept, const char *path)
{
    std::vector<char> &bytes = kept.files[path];
    std::ifstream file(path, std::ios::binary | std::ios::ate);
    if (bytes.empty() && file) {
        bytes.resize(static_cast<size_t>(file.tellg()));
        file.seekg(0).read(bytes.data(), static_cast<std::streamsize>(bytes.size()));
    }
    return bytes;
}

ImFont *add_face(sources &kept, FcPattern *face, std::vector<ImWchar> ranges, float size,
                 ImFont *merge_into)
{
    std::vector<char> &bytes = file_bytes(kept, property(face, FC_FILE));
    if (bytes.empty())
        return merge_into;
    ranges.push_back(0);
    kept.ranges.push_back(std::move(ranges));
    int index = 0;
    FcPatternGetInteger(face, FC_INDEX, 0, &index);
    ImFontConfig config;
    config.FontNo = index & 0xffff; // the upper bits pick a variable font's instance
    config.FontDataOwnedByAtlas = false;
    config.MergeMode = merge_into != nullptr;
    config.OversampleH = size > 40 ? 1 : 3;
    config.RasterizerMultiply = 1.15F; // light text on dark, blended without gamma, looks thin
    return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(bytes.data(), static_cast<int>(bytes.size()),
                                                      size, &config, kept.ranges.back().data());
}

ImFont *add_font(sources &kept, const char *name, float size, std::set<ImWchar> wanted)
{
    FcPattern *pattern = FcNameParse(reinterpret_cast<const FcChar8 *>(name));
    FcConfigSubstitute(nullptr, pattern, FcMatchPattern);
    FcDefaultSubstitute(pattern);
    FcResult result = FcResultMatch;
    FcFontSet *faces = FcFontSort(nullptr, pattern, FcFalse, nullptr, &result);
    ImFont *font = nullptr;
    for (int i = 0; faces && i < faces->nfont && !wanted.empty(); i++) {
        std::vector<ImWchar> ranges = take_glyphs(faces->fonts[i], wanted);
        if (!ranges.empty())
            font = add_face(kept, faces->fonts[i], std::move(ranges), size, font);
    }
    if (faces)
        FcFontSetDestroy(faces);
    FcPatternDestroy(pattern);
    if (font)
        return font;
    ImFontConfig built_in;
    built_in.SizePixels = size * 0.8F;
    return ImGui::GetIO().Fonts->AddFontDefault(&built_in);
}

} // namespace

void wg_gui_fonts_build(wg_gui &gui)
{
    if (gui.extra_glyphs.empty()) {
        const char ours[] = "·×…µ°−→←—’“”";
        wg_gui_fonts_require(gui, ours, sizeof ours - 1);
    }
    std::set<ImWchar> wanted = gui.extra_glyphs;
    for (ImWchar glyph = ' '; glyph <= '~'; glyph++)
        wanted.insert(glyph);

    ImFontAtlas *atlas = ImGui::GetIO().Fonts;
    atlas->Clear();
    sources kept;
    for (int i = 0; i < WG_FONT_COUNT; i++)
        gui.fonts[i] =
            add_font(kept, wg_theme_fonts[i].pattern, dp(wg_theme_fonts[i].size), wanted);
    atlas->Build();
    atlas->ClearInputData();
    gui.font_scale = gui.pixel_scale;
    gui.lacks_glyphs = false;
}

void wg_gui_fonts_require(wg_gui &gui, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;) {
        unsigned character = static_cast<unsigned char>(*text);
        text += character < 0x80 ? 1 : ImMax(ImTextCharFromUtf8(&character, text, end), 1);
        if (character >= 0xa0 && character <= IM_UNICODE_CODEPOINT_MAX &&
            gui.extra_glyphs.size() < EXTRA_GLYPH_LIMIT)
            gui.lacks_glyphs |= gui.extra_glyphs.insert(static_cast<ImWchar>(character)).second;
    }
}
