#include <map>

#include <wobble/geometry/polygon.hpp>
#include <wobble/geometry/ray.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/body_shape.hpp>
#include <wobble/scene/build.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;

// The scene's tiles as cells counted from its bottom left corner, so that painting can grow it in any direction.
class TileGrid {
public:
    using Cell = std::pair<long, long>;

    explicit TileGrid(const Context& context) : item_(context.scene.find("tiles")) {
        size_ = item_ ? (*item_)[key::size].number(1) : context.camera.round_length(28);
        if (!item_) return;
        origin_ = (*item_)[key::at].vector();
        const std::vector<std::string> rows = (*item_)[key::rows].texts();
        for (long y = 0; y < std::ssize(rows); ++y) {
            const std::string& row = rows[rows.size() - 1 - y];
            for (long x = 0; x < std::ssize(row); ++x) paint({x, y}, row[x]);
        }
    }

    Cell cell_at(Vec2d place) const {
        const Vec2d cells = (place - origin_) / size_;
        return {std::lround(std::floor(cells.x)), std::lround(std::floor(cells.y))};
    }

    // Whether that changed anything.
    bool paint(Cell cell, char symbol) {
        return symbol == '.' ? cells_.erase(cell) > 0 : std::exchange(cells_[cell], symbol) != symbol;
    }

    void write(const view::Camera& camera, Requests& requests) const {
        Aabb<long> box;
        for (const auto& [cell, symbol] : cells_) box.include(Vec2<long>{cell.first, cell.second});
        if (box.empty()) return requests.edits.push_back(scene::Erase{"tiles"});
        const Vec2<long> count = box.size() + Vec2<long>{1, 1};
        if (static_cast<double>(count.x) * static_cast<double>(count.y) > scene::limits::tiles) {
            requests.hint = "Those tiles are too far from the others";
            return;
        }
        std::vector<std::string> rows(count.y, std::string(count.x, '.'));
        for (const auto& [cell, symbol] : cells_) rows[box.high.y - cell.second][cell.first - box.low.x] = symbol;
        const Vec2d at = box.low == Vec2<long>{} ? origin_ : tidy(origin_ + box.low.as<double>() * size_, camera);
        if (!item_)
            return requests.edits.push_back(
                scene::Insert{Item{Kind::tiles, "tiles"}.set(key::at, at).set(key::size, size_).set(key::rows, rows)});
        place_item(*item_, {at}, requests.edits);
        requests.edits.emplace_back(scene::Edit{"tiles", key::rows, rows});
    }

private:
    const Item* item_;
    Vec2d origin_;
    double size_;
    std::map<Cell, char> cells_;
};

// Visits places a few pixels apart along the part of a path that is new since the last call.
class Walk {
public:
    template <class Visit>
    void operator()(const std::vector<Vec2d>& path, const view::Camera& camera, Visit visit) {
        for (; next_ < path.size(); ++next_) {
            const Vec2d from = path[next_ > 0 ? next_ - 1 : 0], to = path[next_];
            const int steps = 1 + static_cast<int>(std::min(distance(from, to) * camera.scale / 5, 500.0));
            for (int i = 1; i <= steps; ++i) visit(lerp(from, to, static_cast<double>(i) / steps));
        }
    }

private:
    std::size_t next_ = 0;
};

// A whole stroke is one undo step.
class TileBrush : public Gesture {
public:
    void drag(const Context& context, Requests& requests) override {
        TileGrid grid(context);
        bool changed = false;
        walk_(path, context.camera,
              [&](Vec2d place) { changed |= grid.paint(grid.cell_at(place), context.brush.tile); });
        if (!changed) return;
        grid.write(context.camera, requests);
        requests.continues = std::exchange(begun_, true);
    }

private:
    Walk walk_;
    bool begun_ = false;
};

// The eraser takes one only by a click, or a stroke could never rub out what floats in it.
bool is_fluid(const Context& context, const std::string& name) {
    return scene::Names(context.scene).item(name, Kind::fluid) != nullptr;
}

class Eraser : public Gesture {
public:
    void drag(const Context& context, Requests& requests) override {
        std::vector<std::string> names;
        std::optional<TileGrid> grid;
        walk_(path, context.camera, [&](Vec2d place) {
            const Pick found = pick(context, place);
            if (found.name == "tiles") {
                if (!grid) grid.emplace(context);
                grid->paint(grid->cell_at(place), '.');
            } else if (found && (path.size() == 1 || !is_fluid(context, found.name))) {
                names.push_back(found.name);
            }
        });
        erase(context, names, requests);
        if (grid) grid->write(context.camera, requests);
        if (!requests.edits.empty()) requests.continues = std::exchange(begun_, true);
    }

private:
    Walk walk_;
    bool begun_ = false;
};

// Slices a shape into two new ones, as an edit. Ropes and sheets are torn instead, which only the run remembers.
class Knife : public Gesture {
public:
    void release(const Context& context, Requests& requests) override {
        const scene::Frame& frame = context.frame;
        const physics::Topology& topology = *frame.topology;
        const auto crossed = [&](std::uint32_t joint) {
            const std::vector<Vec2f> route = route_of(frame, topology.joints[joint]);
            const auto meets = [&](Vec2f a, Vec2f b) {
                return cast(blade(), a.as<double>(), b.as<double>()).has_value();
            };
            return kind_of(frame, topology.joints[joint]) == physics::JointKind::link &&
                   std::ranges::adjacent_find(route, meets) != route.end();
        };
        std::vector<std::string> joints;
        for (std::uint32_t i = topology.links.first; i < topology.links.end(); ++i) {
            const scene::JointLabel* label = frame.labels->find(topology.joints[i].id);
            if (label && crossed(i)) joints.push_back(label->name);
        }
        for (const physics::BodyInfo& body : topology.bodies) {
            for (std::uint32_t i = body.joints.first;
                 body.outline.count == 0 && body.beam == physics::JointId::none && i < body.joints.end(); ++i)
                if (crossed(i)) requests.cuts.push_back(topology.joints[i].id);
        }
        erase(context, joints, requests);
        scene::Scene named = context.scene;
        for (const physics::BodyInfo& body : topology.bodies)
            if (body.outline.count >= 3) slice(context, body, named, requests);
        if (requests.edits.empty() && requests.cuts.empty() && requests.commands.empty())
            requests.hint = "Drag right across a shape, a rope or a joint. Copies in a repeat cannot be sliced.";
    }

    void draw(view::DrawList& list, const Context& context) const override {
        list.line(context.camera.to_screen(path.front()), context.camera.to_screen(path.back()),
                  {palette::danger, 2, 6});
    }

private:
    Ray<double> blade() const { return {path.front(), path.back() - path.front()}; }

    // The cut is carried over to the rest shape, so that pieces of a squashed body are not squashed for good.
    void slice(const Context& context, const physics::BodyInfo& body, scene::Scene& named, Requests& requests) const {
        const std::vector<Vec2d> now = outline_of(context.frame, body);
        std::vector<std::pair<std::size_t, double>> crossings;  // an edge, and how far along it
        for (std::size_t i = 0; i < now.size(); ++i) {
            const Vec2d a = now[i], b = now[(i + 1) % now.size()];
            // A corner that is right on the blade counts as being to one side, so that it is crossed once.
            const double from = side_of_edge(path.front(), path.back(), a),
                         to = side_of_edge(path.front(), path.back(), b);
            if ((from > 0) != (to > 0) && cast(blade(), a, b)) crossings.emplace_back(i, from / (from - to));
        }
        const scene::BodyLabel* label = crossings.size() == 2 ? context.frame.labels->find(body) : nullptr;
        const Item* item = label ? context.scene.find(label->item) : nullptr;
        const auto pose = item
                              ? present_pose(context.scene, *item, context.frame, body_named(context.frame, item->name))
                              : std::nullopt;
        if (!pose) return;
        const physics::Shape shape = scene::shape_of(context.scene, *item);
        if (shape.outline.size() != now.size()) return;
        const auto rest = [&](std::size_t i) { return (*pose)(shape.points[shape.outline[i % now.size()]]); };
        const auto cut = [&](int side) {
            const auto [edge, along] = crossings[side];
            // A sliver of an edge would be unsteady, so a cut near a corner goes through it.
            return along < 0.1 ? rest(edge) : along > 0.9 ? rest(edge + 1) : lerp(rest(edge), rest(edge + 1), along);
        };
        std::array<std::vector<Vec2d>, 2> pieces;
        for (const int side : {0, 1}) {
            pieces[side].push_back(cut(side));
            const std::size_t last = crossings[1 - side].first + (side ? now.size() : 0);
            for (std::size_t i = crossings[side].first + 1; i <= last; ++i) pieces[side].push_back(rest(i));
            pieces[side].push_back(cut(1 - side));
            pieces[side].erase(std::unique(pieces[side].begin(), pieces[side].end()), pieces[side].end());
            if (pieces[side].size() < 3 || crosses_itself<double>(pieces[side]) ||
                signed_area<double>(pieces[side]) <= 0)
                return;
        }
        requests.edits.emplace_back(scene::Erase{item->name});
        if (std::ranges::any_of(context.scene.mentioning(item->id()), scene::is_trigger, &Item::kind))
            requests.hint = "The events and controls of “" + item->name + "” went with it. Undo brings them back.";
        const double whole_area = signed_area<double>(pieces[0]) + signed_area<double>(pieces[1]);
        for (std::vector<Vec2d>& outline : pieces) {
            Item piece = piece_of(context, *item, outline, signed_area<double>(outline) / whole_area);
            piece.name = named.unused_name("piece");
            named.put(piece);
            requests.edits.emplace_back(scene::Insert{std::move(piece)});
        }
    }

    static Item piece_of(const Context& context, const Item& whole, std::vector<Vec2d> outline, double share) {
        const Vec2d centre = tidy(centroid<double>(outline), context.camera);
        for (Vec2d& p : outline) p = tidy(p - centre, context.camera);
        Item piece{Kind::body};
        piece.set(key::shape, whole[key::shape].text() == "blob" ? "blob" : "polygon")
            .set(key::at, centre)
            .set(key::points, outline);
        for (const scene::Key key :
             std::array<scene::Key, 5>{key::material, key::color, key::spacing, key::collides, key::group})
            piece.set(key, whole[key]);
        for (const scene::Parameter& parameter : scene::parameters(Kind::material))
            piece.set(parameter.key, whole[parameter.key]);
        if (whole.has(key::mass)) piece.set(key::mass, whole[key::mass].number() * share);
        return piece;
    }
};

}  // namespace

std::vector<std::vector<Vec2d>> tile_outlines(char symbol) {
    const physics::shapes::Tile tile = scene::tile_of(symbol).value_or(physics::shapes::Tile{});
    std::vector<std::vector<Vec2d>> outlines;
    for (const physics::SolidPart& part : physics::shapes::tiles({&tile, 1}, 1, 1))
        outlines.push_back(physics::shapes::flattened(part, 6));
    return outlines;
}

NewGesture tile_gesture() { return std::make_unique<TileBrush>(); }
NewGesture erase_gesture() { return std::make_unique<Eraser>(); }
NewGesture knife_gesture() { return std::make_unique<Knife>(); }

}  // namespace wobble::sandbox
