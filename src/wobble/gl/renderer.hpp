#pragma once

#include <memory>
#include <string>
#include <unordered_map>

#include <wobble/base/result.hpp>
#include <wobble/gl/mesh.hpp>
#include <wobble/platform/system.hpp>

namespace wobble::gl {

inline constexpr const char* shader_version = in_browser ? "#version 300 es" : "#version 330 core";

// Draws DrawLists in the current OpenGL 3.3 context, which must outlive it.
class Renderer {
public:
    using Function = void (*)();
    static Result<std::unique_ptr<Renderer>> create(Function (*load)(const char* name));
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    // Fills the framebuffer. `scale` is its pixels to one of the list's.
    void draw(const view::DrawList& list, Vec2<int> framebuffer, float scale);

private:
    explicit Renderer(unsigned program);
    TextPatch find_text(const view::DrawList::Text& text, float scale);

    unsigned program_ = 0, vertex_array_ = 0, vertex_buffer_ = 0, index_buffer_ = 0, atlas_ = 0;
    Mesh mesh_;

    // Each string is rasterised once, onto shelves in the atlas. When that is full it starts again.

    std::unordered_map<std::string, TextPatch> patches_;
    Vec2<int> free_;
    int shelf_height_ = 0;
    bool atlas_full_ = false;
};

}  // namespace wobble::gl
