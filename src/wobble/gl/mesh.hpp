#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include <wobble/view/draw_list.hpp>

namespace wobble::gl {

// See shaders/shape.frag. Lengths are device pixels.
struct Vertex {
    Vec2f at, local;
    float fill_radius = 0, stroke_radius = 0;
    view::Color fill, stroke;
};

// One draw call: the indices from `first` to the next batch's.
struct Batch {
    view::Rect clip;
    std::uint32_t first = 0;
};

// Where a piece of text lies in the atlas. Its box is `margin` texels inside that.
struct TextPatch {
    view::Rect texels;
    float margin = 0;
};
using FindText = std::function<TextPatch(const view::DrawList::Text&)>;

// A DrawList as triangles. Only a change of clip needs another draw call.
class Mesh {
public:
    void build(const view::DrawList& list, Vec2f device_size, float scale, const FindText& find_text);

    std::span<const Vertex> vertices() const { return vertices_; }
    std::span<const std::uint32_t> indices() const { return indices_; }
    std::span<const Batch> batches() const { return batches_; }

private:
    void add_polygon(const view::DrawList::Item& item, float half_width);
    void fill_polygon(std::uint32_t first, float winding, bool convex);
    void add_polyline(view::Color color, float half_width);
    void add_circle(const view::DrawList::Item& item, Vec2f centre, float radius, float half_width);
    void add_text(const view::DrawList::Text& text, TextPatch patch, float scale);
    void add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c);
    // Joins two pairs of vertices.
    void add_quad(std::uint32_t first_pair, std::uint32_t second_pair);
    std::uint32_t next() const { return static_cast<std::uint32_t>(vertices_.size()); }

    std::vector<Vertex> vertices_;
    std::vector<std::uint32_t> indices_;
    std::vector<Batch> batches_;
    std::vector<Vec2f> path_, directions_;  // of the item in hand
};

}  // namespace wobble::gl
