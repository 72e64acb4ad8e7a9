// The tile brush and the eraser.
#include <map>

#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/build.hpp>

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
        requests.edits.emplace_back(scene::Edit{"tiles", key::at, at});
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

}  // namespace wobble::sandbox
