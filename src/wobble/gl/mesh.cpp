#include <wobble/gl/mesh.hpp>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/triangulate.hpp>

namespace wobble::gl {
namespace {

using view::DrawList;

// Where the lines one unit to the left of two unit directions meet, cut short at a spike.
Vec2f mitre(Vec2f before, Vec2f after) { return perp(before + after) / std::max(1 + dot(before, after), 0.25F); }

}  // namespace

void Mesh::build(const DrawList& list, Vec2f device_size, float scale, const FindText& find_text) {
    vertices_.clear();
    indices_.clear();
    const view::Rect whole{{}, device_size};
    batches_.assign(1, {whole, 0});
    for (const DrawList::Item& item : list.items()) {
        if (item.kind == DrawList::Kind::text) {
            const DrawList::Text& text = list.texts()[item.first];
            add_text(text, find_text(text), scale);
            continue;
        }
        const auto points = list.points(item);
        if (item.kind == DrawList::Kind::clip) {
            const view::Rect clip{max_each(points[0] * scale, whole.low), min_each(points[1] * scale, whole.high)};
            if (batches_.back().first == indices_.size()) batches_.pop_back();
            batches_.push_back({clip, static_cast<std::uint32_t>(indices_.size())});
            continue;
        }
        path_.clear();
        for (const Vec2f p : points)
            if (path_.empty() || length_squared(p * scale - path_.back()) > 1e-3F) path_.push_back(p * scale);
        const float half_width = item.width * scale / 2;
        if (item.kind == DrawList::Kind::polygon) add_polygon(item, half_width);
        if (item.kind == DrawList::Kind::polyline) add_polyline(item.stroke, half_width);
        if (item.kind == DrawList::Kind::circle) add_circle(item, path_[0], item.radius * scale, half_width);
    }
}

void Mesh::add_triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
    indices_.push_back(a);
    indices_.push_back(b);
    indices_.push_back(c);
}

void Mesh::add_quad(std::uint32_t first_pair, std::uint32_t second_pair) {
    add_triangle(first_pair, first_pair + 1, second_pair);
    add_triangle(first_pair + 1, second_pair + 1, second_pair);
}

// Each corner has a vertex just inside the stroke and one just outside it, so fill, stroke and both smooth edges
// take two vertices a corner.
void Mesh::add_polygon(const DrawList::Item& item, float half_width) {
    if (length_squared(path_.back() - path_.front()) <= 1e-3F) path_.pop_back();
    const auto count = static_cast<std::uint32_t>(path_.size());
    if (count < 3) return;
    directions_.resize(count);
    float perimeter = 0;
    for (std::uint32_t i = 0; i < count; ++i) {
        const Vec2f edge = path_[i + 1 < count ? i + 1 : 0] - path_[i];
        const float size = length(edge);
        directions_[i] = edge / size;
        perimeter += size;
    }
    const float area = signed_area<float>(path_), winding = area < 0 ? -1 : 1;
    const float outset = half_width + 0.5F;
    const float inset = std::min(outset, std::abs(area) / perimeter);  // any more could turn a thin shape inside out

    const std::uint32_t first = next();
    bool convex = true;
    vertices_.resize(first + 2 * count, {{}, {}, inset - half_width, inset + half_width, item.fill, item.stroke});
    for (std::uint32_t i = 0, before = count - 1; i < count; before = i++) {
        const Vec2f inward = mitre(directions_[before], directions_[i]) * winding;
        convex &= cross(directions_[before], directions_[i]) * winding > -1e-3F;
        Vertex &inner = vertices_[first + 2 * i], &outer = vertices_[first + 2 * i + 1];
        inner.at = path_[i] + inward * inset;
        outer.at = path_[i] - inward * outset;
        outer.local = {inset + outset, 0};
        add_quad(first + 2 * before, first + 2 * i);
    }
    if (item.fill.a > 0) fill_polygon(first, winding, convex);
}

void Mesh::fill_polygon(std::uint32_t first, float winding, bool convex) {
    const auto count = static_cast<std::uint32_t>(path_.size());
    if (convex) {
        for (std::uint32_t i = 2; i < count; ++i) add_triangle(first, first + 2 * (i - 1), first + 2 * i);
        return;
    }
    // A dented blob is nearly always star-shaped about its centroid, and a fan is far cheaper than a triangulation.
    const Vec2f centre = centroid<float>(path_);
    bool star = true;
    for (std::uint32_t i = 0; i < count; ++i) star &= cross(directions_[i], centre - path_[i]) * winding > 0;
    if (star) {
        Vertex hub = vertices_[first];
        hub.at = centre;
        for (std::uint32_t i = 0, before = count - 1; i < count; before = i++)
            add_triangle(next(), first + 2 * before, first + 2 * i);
        vertices_.push_back(hub);
        return;
    }
    std::vector<Vec2d> outline;
    for (const Vec2f p : path_) outline.push_back(p.as<double>());
    for (const auto [a, b, c] : triangulate(outline)) add_triangle(first + 2 * a, first + 2 * b, first + 2 * c);
}

// A strip along the path. It is mitred at gentle turns, and ended and begun again at sharp ones.
void Mesh::add_polyline(view::Color color, float half_width) {
    if (half_width < 0.5F) {  // thinner than a pixel is drawn as fainter
        color = color.faded(2 * half_width);
        half_width = 0.5F;
    }
    const float reach = half_width + 0.5F;
    const bool capped = half_width > 0.8F;
    const auto add_pair = [&](Vec2f at, Vec2f side, float beyond, bool joined) {
        if (joined) add_quad(next() - 2, next());
        vertices_.push_back({at + side * reach, {reach, beyond}, half_width, half_width, color, color});
        vertices_.push_back({at - side * reach, {-reach, beyond}, half_width, half_width, color, color});
    };
    bool open = false;
    Vec2f along;
    for (std::size_t i = 0; i < path_.size(); ++i) {
        const Vec2f at = path_[i];
        const bool last = i + 1 == path_.size();
        const Vec2f onward = last ? along : normalized(path_[i + 1] - at);
        if (open && !last && dot(along, onward) > 0.7F) {
            add_pair(at, mitre(along, onward), 0, true);
        } else {
            if (open) add_pair(at, perp(along), 0, true);
            if (open && capped) add_pair(at + along * reach, perp(along), reach, true);
            if (!last && capped) add_pair(at - onward * reach, perp(onward), reach, false);
            if (!last) add_pair(at, perp(onward), 0, capped);
        }
        open = true;
        along = onward;
    }
}

void Mesh::add_circle(const DrawList::Item& item, Vec2f centre, float radius, float half_width) {
    const float reach = radius + half_width + 0.5F;
    add_quad(next(), next() + 2);
    for (const Vec2f corner : {Vec2f{-reach, -reach}, {reach, -reach}, {-reach, reach}, {reach, reach}})
        vertices_.push_back(
            {centre + corner, corner, radius - half_width, radius + half_width, item.fill, item.stroke});
}

void Mesh::add_text(const DrawList::Text& text, TextPatch patch, float scale) {
    const Vec2f size = patch.texels.size(), margin{patch.margin, patch.margin};
    const auto turned = [&](Vec2f v) { return text.style.vertical ? -perp(v) : v; };
    const Vec2f exact = text.anchor * scale + turned(view::text_offset(size - margin * 2, text.style) - margin);
    const Vec2f origin{std::round(exact.x), std::round(exact.y)};  // a texel on each pixel keeps it sharp
    add_quad(next(), next() + 2);
    for (const Vec2f corner : {Vec2f{}, {size.x, 0}, {0, size.y}, size})
        vertices_.push_back({origin + turned(corner), patch.texels.low + corner, 0, -1, text.style.color, {}});
}

}  // namespace wobble::gl
