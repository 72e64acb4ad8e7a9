#include <wobble/sandbox/tools/tool_table.hpp>

#include <wobble/widgets/icons.hpp>

namespace wobble::sandbox {
namespace {

// A closed curve whose radius swells `lobes` times round.
std::vector<Vec2f> ring(Vec2f centre, float radius, int lobes = 0, float swell = 0) {
    constexpr int steps = 48;
    std::vector<Vec2f> line;
    for (int i = 0; i <= steps; ++i) {
        const float angle = static_cast<float>(i % steps) * 6.2832F / steps;
        line.push_back(centre + Vec2f{std::cos(angle), std::sin(angle)} *
                                    (radius + swell * std::sin(static_cast<float>(lobes) * angle)));
    }
    return line;
}

std::vector<Vec2f> box(Vec2f low, Vec2f high) { return {low, {high.x, low.y}, high, {low.x, high.y}, low}; }

template <Form form>
NewGesture sketch() {
    return sketch_gesture(form);
}
template <Link link>
NewGesture linking() {
    return link_gesture(link);
}
template <Pivot pivot>
NewGesture pivoting() {
    return pivot_gesture(pivot);
}
template <Device device>
NewGesture fitting() {
    return device_gesture(device);
}

}  // namespace

const std::vector<ToolGroup>& tool_groups() {
    using enum Tool::Aim;
    namespace icon = widgets::icon;
    // clang-format off
    static const std::vector<ToolGroup> groups{
        {"Grab", {
            {"Grab", "G", "Drag a body to pull it, and let go to throw. Click one to tune it.", grab_gesture, thing, "", icon::hand}}},
        {"Select", {
            {"Select", "V", "Drag something to where it should start, or drag a box round several. The right button has more.", move_gesture, handles, "", icon::pointer},
            {"Rotate", "R", "Drag round a body, or round the selection, to turn it.", rotate_gesture, thing, "", icon::redo},
            {"Corners", "", "Click a shape or a track. Drag a corner to move it, drag an edge to add one, or click one to remove it.", vertex_gesture, vertices, "", "", {{{-0.75F, 0.7F}, {-0.3F, -0.7F}, {0.8F, 0.3F}, {-0.75F, 0.7F}}, ring({-0.75F, 0.7F}, 0.2F), ring({-0.3F, -0.7F}, 0.2F), ring({0.8F, 0.3F}, 0.2F)}}}},
        {"Shapes", {
            {"Box", "B", "Drag from corner to corner.", sketch<Form::box>, nothing, "box", "", {box({-0.9F, -0.8F}, {0.9F, 0.8F})}},
            {"Disc", "C", "Drag out from the centre. A disc is hard and truly round: a wheel, or a ball.", sketch<Form::disc>, nothing, "disc", "", {ring({}, 0.95F), {{0, 0}, {0.67F, -0.67F}}}},
            {"Blob", "O", "Drag out from the centre. A blob is soft.", sketch<Form::blob>, nothing, "blob", "", {ring({}, 0.9F, 2, 0.14F)}},
            {"Triangle", "T", "Drag from the centre to the tip.", sketch<Form::triangle>, nothing, "triangle", "", {{{0, -0.9F}, {1, 0.8F}, {-1, 0.8F}, {0, -0.9F}}}},
            {"Freehand", "F", "Draw a loop for a shape. An open line makes a track.", sketch<Form::freehand>, nothing, "polygon", "", {ring({}, 0.85F, 3, 0.25F)}},
            {"Sheet", "H", "Drag from corner to corner. It hangs from the top two.", sketch<Form::sheet>, nothing, "", "", {{{-1, -0.4F}, {1, -0.4F}}, {{-1, 0.4F}, {1, 0.4F}}, {{-0.4F, -1}, {-0.4F, 1}}, {{0.4F, -1}, {0.4F, 1}}}}}},
        {"Pivots", {
            {"Hinge", "J", "Click where two bodies overlap. A body that is alone there is hinged to the background.", pivoting<Pivot::hinge>, pivot, "", "", {ring({-0.4F, 0.45F}, 0.42F), {{-0.1F, 0.15F}, {0.7F, -0.9F}}, {{0.02F, 0.5F}, {1.1F, 0.7F}}}},
            {"Axle", "A", "Click a wheel to mount it on what it overlaps, or drag from the wheel to a body.", pivoting<Pivot::axle>, pivot, "suspension", "", {ring({}, 0.95F), ring({}, 0.25F)}},
            {"Weld", "Y", "Click where two bodies overlap, to make them one. A body that is alone there is fixed.", pivoting<Pivot::weld>, pivot, "", "", {box({-1, -0.9F}, {0.35F, 0.35F}), box({-0.35F, -0.35F}, {1, 0.9F})}},
            {"Slider", "Z", "Drag from a body, the way that it should slide.", pivoting<Pivot::slider>, pivot, "", "", {box({-0.45F, -0.45F}, {0.45F, 0.45F}), {{-1.15F, 0}, {-0.45F, 0}}, {{0.45F, 0}, {1.15F, 0}}}},
            {"Gear", "Q", "Drag out from the centre, up to another gear to mesh with it. Drag between two discs for a belt.", gear_gesture, nothing, "", icon::gear},
            {"Pin", "N", "Click a place on a body to hold it still, or a pin to free it.", pivoting<Pivot::pin>, end, "", icon::pin}}},
        {"Links", {
            {"Spring", "S", "Drag between two bodies, anywhere on them. An end in the open is fixed there.", linking<Link::spring>, end, "", "", {{{-1.2F, 0}, {-0.8F, 0}, {-0.6F, -0.7F}, {-0.2F, 0.7F}, {0.2F, -0.7F}, {0.6F, 0.7F}, {0.8F, 0}, {1.2F, 0}}}},
            {"Rod", "D", "Drag between two bodies, anywhere on them. An end in the open is fixed there.", linking<Link::rod>, end, "", "", {{{-0.5F, 0.5F}, {0.5F, -0.5F}}, ring({-0.72F, 0.72F}, 0.3F), ring({0.72F, -0.72F}, 0.3F)}},
            {"String", "", "Drag between two bodies, or from the open to a body. It pulls, but cannot push.", linking<Link::string>, end, "", "", {{{0, -1}, {0, 0.2F}}, ring({0, 0.6F}, 0.4F), {{-0.6F, -1}, {0.6F, -1}}}},
            {"Beam", "", "Drag beams end to end for a truss. An end on the scenery is fixed. Triangles make it stiff.", linking<Link::beam>, end, "road", "", {{{0, 0.7F}, {-0.55F, -0.6F}, {-1.1F, 0.7F}, {1.1F, 0.7F}, {0.55F, -0.6F}, {0, 0.7F}}, {{-0.55F, -0.6F}, {0.55F, -0.6F}}}},
            {"Muscle", "", "Drag between bodies, or the nodes of beams. It pulls and pushes by itself, or on a key.", linking<Link::muscle>, end, "", icon::pulse},
            {"Rope", "L", "Drag between bodies or places. Shift pins both ends.", linking<Link::rope>, end, "", "", {{{-1, -0.7F}, {-0.8F, 0.05F}, {-0.45F, 0.55F}, {0, 0.72F}, {0.45F, 0.55F}, {0.8F, 0.05F}, {1, -0.7F}}}}}},
        {"Scenery", {
            {"Solid", "U", "Drag out scenery that nothing can push.", sketch<Form::solid>, nothing, "solid", "", {{{-1, -0.7F}, {1, 0.8F}, {-1, 0.8F}, {-1, -0.7F}}, {{-1, 0.35F}, {-0.5F, -0.3F}}, {{-0.6F, 0.8F}, {0, 0.05F}}, {{0.2F, 0.8F}, {0.5F, 0.4F}}}},
            {"Track", "", "Draw a line for things to roll along. It is smoothed.", sketch<Form::track>, nothing, "", "", {{{-1, -0.9F}, {-0.8F, -0.2F}, {-0.45F, 0.4F}, {0, 0.7F}, {0.5F, 0.65F}, {1.05F, 0.2F}}, ring({0.1F, 0.1F}, 0.3F)}},
            {"Water", "", "Drag from corner to corner. Wood floats in it, and clay sinks.", sketch<Form::water>, nothing, "", icon::drop},
            {"Tiles", "I", "Paint tiles.", tile_gesture, nothing, "tile", icon::tiles}}},
        {"Devices", {
            {"Light gate", "", "Drag a beam of light across the way. It times what passes, and is plotted.", fitting<Device::gate>, nothing, "", icon::clock},
            {"Goal", "", "Drag out a finish. The run ends, and shows its time, when it is reached.", fitting<Device::goal>, nothing, "", icon::flag},
            {"Spawner", "", "Click where marbles should drop from, or drag to throw them.", fitting<Device::spawner>, nothing, "", icon::funnel},
            {"Drain", "", "Drag out a box that takes marbles away.", fitting<Device::drain>, nothing, "", icon::trash},
            {"Force", "", "Drag from a body, the way that it should be pushed.", fitting<Device::force>, nothing, "", icon::arrow},
            {"Label", "", "Click to put words there. On a body, they go along with it.", fitting<Device::label>, nothing, "", icon::letter}}},
        {"Cut", {
            {"Erase", "E", "Click or drag over whatever should go.", erase_gesture, erasure, "", icon::eraser},
            {"Knife", "K", "Drag across a shape, a rope or a joint to cut it.", knife_gesture, nothing, "", icon::scissors}}},
    };
    // clang-format on
    return groups;
}

std::vector<const Tool*> all_tools() {
    std::vector<const Tool*> tools;
    for (const ToolGroup& group : tool_groups())
        for (const Tool& tool : group.tools) tools.push_back(&tool);
    return tools;
}

const Tool& tool_named(std::string_view name) {
    const std::vector<const Tool*> tools = all_tools();
    return *tools.at(static_cast<std::size_t>(std::ranges::find(tools, name, &Tool::name) - tools.begin()));
}

const ToolGroup& group_of(const Tool& tool) {
    return *std::ranges::find_if(tool_groups(), [&](const ToolGroup& group) {
        return std::ranges::any_of(group.tools, [&](const Tool& own) { return &own == &tool; });
    });
}

}  // namespace wobble::sandbox
