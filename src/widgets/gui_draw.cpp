// Shapes, text and pictures, into the current region's draw list.
#include <GL/glew.h>
#include <algorithm>
#include <cmath>

#include "widgets/gui_state.h"

namespace
{

ImDrawList &list()
{
    return *ImGui::GetWindowDrawList();
}

float single(double value)
{
    return static_cast<float>(value);
}

void run_call(const ImDrawList *, const ImDrawCmd *command)
{
    const auto *call = static_cast<const wg_gui_call *>(command->UserCallbackData);
    ImVec4 clip = command->ClipRect;
    if (clip.z > clip.x && clip.w > clip.y)
        call->draw(call->data.data(), {clip.x, clip.y, clip.z - clip.x, clip.w - clip.y});
}

} // namespace

void wg_gui_fill(wg_rect rect, wg_rgba colour, double rounding)
{
    list().AddRectFilled(box(rect).Min, box(rect).Max, packed(colour), single(rounding));
}

void wg_gui_outline(wg_rect rect, wg_rgba colour, double rounding, double thickness)
{
    list().AddRect(box(rect).Min, box(rect).Max, packed(colour), single(rounding), 0,
                   single(thickness));
}

void wg_gui_gradient(wg_rect rect, wg_rgba from, wg_rgba to, bool downwards)
{
    list().AddRectFilledMultiColor(box(rect).Min, box(rect).Max, packed(from),
                                   packed(downwards ? from : to), packed(to),
                                   packed(downwards ? to : from));
}

void wg_gui_line(wg_point from, wg_point to, wg_rgba colour, double thickness)
{
    const wg_point ends[] = {from, to};
    wg_gui_polyline(ends, 2, colour, thickness);
}

void wg_gui_polyline(const wg_point *points, int count, wg_rgba colour, double thickness)
{
    // One call's vertices must fit 16-bit indices.
    constexpr int PIECE = 4096;
    for (int first = 0; first < count - 1; first += PIECE) {
        for (int i = first; i < std::min(first + PIECE + 1, count); i++)
            list().PathLineTo(vec(points[i]));
        list().PathStroke(packed(colour), 0, single(thickness));
    }
}

void wg_gui_triangle(wg_point a, wg_point b, wg_point c, wg_rgba colour)
{
    list().AddTriangleFilled(vec(a), vec(b), vec(c), packed(colour));
}

void wg_gui_disc(wg_point centre, double radius, wg_rgba colour)
{
    list().AddCircleFilled(vec(centre), single(radius), packed(colour), radius > 3 ? 28 : 10);
}

void wg_gui_ring(wg_point centre, double radius, wg_rgba colour, double thickness)
{
    list().AddCircle(vec(centre), single(radius), packed(colour), 40, single(thickness));
}

void wg_gui_clip_begin(wg_rect rect)
{
    ImGui::PushClipRect(box(rect).Min, box(rect).Max, true);
}

void wg_gui_clip_end()
{
    ImGui::PopClipRect();
}

void wg_gui_text(wg_point at, wg_font font, wg_rgba colour, const char *text, size_t length)
{
    wg_gui &gui = current_gui();
    wg_gui_fonts_require(gui, text, length);
    ImFont *face = gui.fonts[font];
    // Fonts divide their height differently, but those of one size must share a baseline.
    at.y += std::round(face->FontSize * 0.79) - std::round(face->Ascent);
    list().AddText(face, face->FontSize, vec(std::round(at.x), std::round(at.y)), packed(colour),
                   text, text + length);
}

double wg_gui_text_width(wg_font font, const char *text, size_t length)
{
    wg_gui &gui = current_gui();
    wg_gui_fonts_require(gui, text, length);
    ImFont *face = gui.fonts[font];
    return face->CalcTextSizeA(face->FontSize, FLT_MAX, 0, text, text + length).x;
}

double wg_gui_text_height(wg_font font)
{
    return current_gui().fonts[font]->FontSize;
}

void wg_gui_draw_gl(void (*draw)(const void *data, wg_rect clip), const void *data, size_t bytes)
{
    const auto *first = static_cast<const unsigned char *>(data);
    auto &calls = current_gui().calls;
    calls.push_back({draw, {first, first + bytes}});
    list().AddCallback(run_call, &calls.back());
    // NOLINTNEXTLINE(performance-no-int-to-ptr): ImGui's marker is a cast integer
    list().AddCallback(ImDrawCallback_ResetRenderState, nullptr);
}

wg_gui_picture wg_gui_picture_create(const unsigned char *rgba8, int width, int height)
{
    wg_gui_picture picture = {0, width, height};
    glGenTextures(1, &picture.texture);
    glBindTexture(GL_TEXTURE_2D, picture.texture);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, width, height, 0, GL_RGBA, GL_UNSIGNED_BYTE, rgba8);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    glBindTexture(GL_TEXTURE_2D, 0);
    current_gui().pictures.push_back(picture.texture);
    return picture;
}

void wg_gui_picture_draw(wg_gui_picture picture, wg_rect rect, double rounding)
{
    double zoom = std::max(rect.width / picture.width, rect.height / picture.height);
    double u = rect.width / (zoom * picture.width) / 2,
           v = rect.height / (zoom * picture.height) / 2;
    // NOLINTNEXTLINE(performance-no-int-to-ptr): a pointer or an integer, by ImGui's version
    auto texture = (ImTextureID) static_cast<uintptr_t>(picture.texture);
    list().AddImageRounded(texture, box(rect).Min, box(rect).Max, vec(0.5 - u, 0.5 - v),
                           vec(0.5 + u, 0.5 + v), IM_COL32_WHITE, single(rounding));
}
