#include <wobble/view/overlays.hpp>

#include <fmt/format.h>

#include <set>

#include <wobble/geometry/polygon.hpp>
#include <wobble/scene/compile.hpp>
#include <wobble/view/free_body.hpp>
#include <wobble/view/scene_view.hpp>

namespace wobble::view {
namespace {

using physics::BodyInfo;
using scene::Frame;

constexpr OverlayInfo table[] = {
    {"points", "Points", "The point masses that every body is made of", &Overlays::points},
    {"joints", "Joints", "The springs and rods inside each body", &Overlays::joints},
    {"strain", "Strain", "Red is stretched and blue is squeezed", &Overlays::strain},
    {"stress", "Stress in plates", "Red is pulled and blue is squeezed, the more strongly the greater the stress",
     &Overlays::stress},
    {"velocities", "Velocities", "Each arrow reaches as far as its point goes in 0.15 s", &Overlays::velocities},
    {"forces", "Forces", "Weight in violet, normal force in blue, friction in amber and joints in green",
     &Overlays::forces},
    {"contacts", "Contacts", "Each contact's normal, and the shares of its push that the edge's two ends take",
     &Overlays::contacts},
    {"guards", "Guards at work", "Amber joints are held at a length limit, and dark triangles from turning inside out",
     &Overlays::guards},
    {"grid", "Collision grid", "The cells in which bodies look for neighbours", &Overlays::grid},
    {"sleep", "Sleeping islands", "Bodies at rest that cost no time until something wakes them", &Overlays::sleep},
    {"approximate", "Approximate bodies",
     "Bodies that were not solved to the tolerance, as in a large pile or mesh, or a crush", &Overlays::approximate},
    {"trails", "Trails", "Where the centre of each body has been", &Overlays::trails},
};

constexpr std::size_t most_labels = 40;

// 0 for a joint that has none, or is slack.
float strain_of(const Frame& frame, std::size_t joint) {
    const physics::JointInfo& info = frame.topology->joints[joint];
    const float rest_length = frame.joints[joint].rest_length;
    if (!(rest_length > 0) || info.pulleys.count > 0) return 0;
    const float span = info.mechanism >= 0 ? frame.mechanisms[info.mechanism].coordinate
                                           : distance(frame.positions[info.ends[0]], frame.positions[info.ends[1]]);
    const float strain = span / rest_length - 1;
    return !std::isfinite(strain) || (strain < 0 && info.slack) ? 0 : strain;
}

class Painter {
public:
    Painter(DrawList& list, const Frame& frame, const Camera& camera)
        : list_(list), frame_(frame), topology_(*frame.topology), camera_(camera) {}

    void joints(bool by_strain) {
        constexpr float least_scale = 0.01F;
        const auto is_shown = [&](std::size_t i) {
            return topology_.joints[i].role != physics::JointRole::limit &&
                   topology_.masses[topology_.joints[i].ends[0]] > 0;
        };
        float greatest = least_scale;
        for (std::size_t i = 0; by_strain && i < topology_.links.first; ++i)
            if (is_shown(i)) greatest = std::max(greatest, std::abs(strain_of(frame_, i)));
        for (std::size_t i = 0; i < topology_.links.first; ++i) {
            const float share = strain_of(frame_, i) / greatest;
            if (by_strain && is_shown(i))
                joint(i, {load_color(share, palette::solid_edge),
                          topology_.links.first < 500 ? 2.5F + 3.5F * std::abs(share) : 2.5F});
            if (!by_strain)
                joint(i,
                      {palette::highlight.faded(topology_.joints[i].role == physics::JointRole::limit ? 0.3F : 0.85F),
                       1});
        }
        if (by_strain) rods();
    }

    // A rod has no strain, so it is coloured by its force, against the greatest.
    void rods() {
        std::vector<std::size_t> rods;
        float greatest = 0;
        for (std::size_t i = topology_.links.first; i < topology_.links.end(); ++i) {
            const physics::JointInfo& info = topology_.joints[i];
            if (!std::isinf(info.stiffness) || !(frame_.joints[i].rest_length > 0) || !frame_.labels->find(info.id))
                continue;
            rods.push_back(i);
            greatest = std::max(greatest, std::abs(frame_.joints[i].force));
        }
        for (std::size_t k = 0; greatest > 0 && k < rods.size(); ++k) {
            const float force = frame_.joints[rods[k]].force;
            const std::vector<Vec2f> route = camera_.to_screen(route_of(frame_, topology_.joints[rods[k]]));
            const Color color = load_color(force / greatest, palette::solid_edge);
            list_.polyline(route, {color, 2.5F + 4 * std::abs(force) / greatest});
            if (rods.size() > most_labels || distance(route[0], route[1]) < 90) continue;
            const Vec2f along = normalized(route[1] - route[0]), aside = perp(along) * (along.x > 0 ? -1.0F : 1.0F);
            list_.text(fmt::format("{:.3g} N", std::abs(force) < 1e-4F * greatest ? 0 : force),
                       (route[0] + route[1]) / 2 + Vec2f{aside.x * 34, aside.y * 18},
                       {.size = 13,
                        .color = mix(color, palette::highlight, 0.3F),
                        .align = Align::centre,
                        .valign = VAlign::middle,
                        .tabular = true});
        }
    }

    // On one scale for all plates, which ends at a round number above the greatest stress.
    void stress() {
        float greatest = 0;
        for (const float each : frame_.stresses) greatest = std::max(greatest, std::abs(each));
        if (frame_.stresses.empty() || !std::isfinite(greatest)) return;
        const float decade = std::pow(10.0F, std::floor(std::log10(std::max(greatest, 1.0F))));
        const float scale = decade * (greatest <= decade       ? 1.0F
                                      : greatest <= 2 * decade ? 2.0F
                                      : greatest <= 5 * decade ? 5.0F
                                                               : 10.0F);
        for (const BodyInfo& body : topology_.bodies) {
            const auto corner = [&](std::uint32_t i) {
                return Stressed{point(i), frame_.stresses[body.first_stress + i - body.points.first] / scale};
            };
            for (const auto [a, b, c] : std::span(topology_.cells).subspan(body.cells.first, body.cells.count))
                shade(corner(a), corner(b), corner(c), 3);
        }
        const Vec2f left{camera_.viewport.low.x + 16, camera_.viewport.high.y - 22};
        constexpr int steps = 24;
        for (int i = 0; i < steps; ++i)
            list_.rect(rect_at(left + Vec2f{6.0F * static_cast<float>(i), 0}, {6.5F, 9}),
                       stress_color((2 * static_cast<float>(i) + 1) / steps - 1));
        const int thousands = std::min(static_cast<int>(std::log10(scale) / 3 + 0.01F), 3);
        const std::string most = fmt::format("{:g} {}Pa", scale / std::pow(1000.0F, static_cast<float>(thousands)),
                                             std::array{"", "k", "M", "G"}[thousands]);
        list_.text("−" + most, left - Vec2f{0, 2}, {.size = 11, .color = palette::muted, .valign = VAlign::bottom});
        list_.text(most, left + Vec2f{6 * steps, -2},
                   {.size = 11, .color = palette::muted, .align = Align::right, .valign = VAlign::bottom});
    }

    void points() {
        const float radius = frame_.positions.size() > 2000 ? 1.5F : 2.75F;
        for (std::size_t i = 0; i < frame_.positions.size(); ++i) {
            if (camera_.viewport.contains(point(i)))
                list_.circle(point(i), radius, palette::highlight, {palette::background, 1});
        }
    }

    void velocities() {
        for (std::size_t i = 0; i < frame_.positions.size(); ++i)
            arrow(point(i), frame_.velocities[i] * camera_.pixels(0.15), {palette::lime, 1.5F});
    }

    void contacts(const physics::Details& details) {
        for (const physics::ContactDetail& contact : details.contacts) {
            const Vec2f at = camera_.to_screen(contact.at);
            if (!camera_.viewport.contains(at)) continue;
            if (contact.edge[0] != physics::ContactDetail::scenery) {
                const Vec2f a = point(contact.edge[0]), b = point(contact.edge[1]);
                list_.line(a, b, {palette::pink, 2});
                for (const auto& [end, share] : {std::pair{a, 1 - contact.t}, {b, contact.t}}) {
                    const Vec2f tip = arrow(end, contact.normal * (-26 * share), {palette::pink, 1.5F});
                    if (details.contacts.size() > most_labels || distance(a, b) < 40) continue;
                    list_.text(fmt::format("{:.2f}", share), tip + Vec2f{-contact.normal.x, contact.normal.y} * 12,
                               {.size = 11, .align = Align::centre, .valign = VAlign::middle, .tabular = true});
                }
            }
            arrow(at, contact.normal * (details.contacts.size() > 10 * most_labels ? 8 : 26),
                  {palette::highlight, 1.5F});
            list_.circle(at, 2.5F, palette::highlight);
        }
    }

    void guards(const physics::Details& details) {
        for (const auto [a, b, c] : details.guarded_triangles)
            list_.polygon({point(a), point(b), point(c)}, palette::background.faded(0.6F), {palette::highlight, 1});
        // Cased in dark, to show on a body of any colour.
        for (const Stroke stroke : {Stroke{palette::background, 6}, Stroke{palette::warning, 3}})
            for (const std::uint32_t index : details.guarded_joints) joint(index, stroke);
    }

    // The grid is sparse, so only the cells that hold something are drawn.
    void grid(double cell) {
        if (camera_.pixels(cell) < 4) return;
        std::set<std::pair<long, long>> cells;
        const Aabbd seen = camera_.visible();
        for (const BodyInfo& body : topology_.bodies) {
            const Aabbf box = scene::box_of(frame_, body);
            const Vec2d low = max_each(box.low.as<double>(), seen.low) / cell,
                        high = min_each(box.high.as<double>(), seen.high) / cell;
            for (double x = std::floor(low.x); x <= high.x; ++x)
                for (double y = std::floor(low.y); y <= high.y; ++y) cells.emplace(x, y);
        }
        for (const auto& [x, y] : cells) {
            const Vec2f corner = camera_.to_screen(Vec2<long>{x, y + 1}.as<double>() * cell);
            list_.rect(rect_at(corner, {camera_.pixels(cell), camera_.pixels(cell)}), palette::teal.faded(0.07F), 0,
                       {palette::teal.faded(0.35F)});
        }
    }

    void sleepers() {
        for (std::size_t i = 0; i < topology_.bodies.size(); ++i) {
            if (!frame_.bodies[i].asleep) continue;
            draw_body(list_, frame_, topology_.bodies[i], camera_, palette::solid_edge);
            if (topology_.bodies.size() <= most_labels) caption("z z", centre(topology_.bodies[i]), palette::text);
        }
    }

    void approximate() {
        for (std::size_t i = 0; i < topology_.bodies.size(); ++i) {
            if (!frame_.bodies[i].approximate) continue;
            draw_body(list_, frame_, topology_.bodies[i], camera_, mix(palette::warning, palette::background, 0.45F));
            if (topology_.bodies.size() <= most_labels) caption("≈", centre(topology_.bodies[i]), palette::highlight);
        }
    }

    void inverted() {
        std::size_t labels = 0;
        for (std::size_t i = 0; i < topology_.bodies.size(); ++i) {
            if (!frame_.bodies[i].inverted) continue;
            draw_body(list_, frame_, topology_.bodies[i], camera_, rgb(0x7a1020));
            trace_body(list_, frame_, topology_.bodies[i], camera_, {palette::highlight, 2, 4});
            if (++labels <= 8) caption("inside out", centre(topology_.bodies[i]) - Vec2f{0, 14}, palette::highlight);
        }
    }

private:
    struct Stressed {
        Vec2f at;
        float share;  // of the scale; negative if squeezed
    };

    static Color stress_color(float share) {
        return mix(rgb(0xdfe3ec), share > 0 ? rgb(0xe8352b) : rgb(0x1f6fe0), std::min(std::abs(share), 1.0F));
    }

    // A picture has only flat colours, so a triangle is quartered until its corners look alike.
    void shade(Stressed a, Stressed b, Stressed c, int halvings) {
        const auto middle = [](Stressed p, Stressed q) { return Stressed{(p.at + q.at) / 2, (p.share + q.share) / 2}; };
        const auto [least, most] = std::minmax({a.share, b.share, c.share});
        if (halvings == 0 || most - least < 0.06F || std::abs(side_of_edge(a.at, b.at, c.at)) < 16) {
            const Color color = stress_color((a.share + b.share + c.share) / 3);
            return list_.polygon({a.at, b.at, c.at}, color, {color, 0.6F});
        }
        const Stressed ab = middle(a, b), bc = middle(b, c), ca = middle(c, a);
        for (const auto& [p, q, r] : {std::array{a, ab, ca}, {b, bc, ab}, {c, ca, bc}, {ab, bc, ca}})
            shade(p, q, r, halvings - 1);
    }

    Vec2f point(std::size_t index) const { return camera_.to_screen(frame_.positions[index]); }
    Vec2f centre(const BodyInfo& body) const {
        return camera_.to_screen(scene::mass_mean(frame_, body, frame_.positions));
    }

    void joint(std::size_t index, Stroke stroke) {
        list_.line(point(topology_.joints[index].ends[0]), point(topology_.joints[index].ends[1]), stroke);
    }

    // `reach` is in pixels with y up. Returns the tip.
    Vec2f arrow(Vec2f from, Vec2f reach, Stroke stroke) {
        const Vec2f tip = from + Vec2f{reach.x, -reach.y};
        if (length_squared(reach) > 9 && camera_.viewport.contains(from)) list_.arrow(from, tip, stroke);
        return tip;
    }

    void caption(const char* text, Vec2f at, Color color) {
        list_.text(text, at,
                   {.size = 12, .color = color, .align = Align::centre, .valign = VAlign::middle, .bold = true});
    }

    DrawList& list_;
    const Frame& frame_;
    const physics::Topology& topology_;
    const Camera& camera_;
};

}  // namespace

std::span<const OverlayInfo> overlay_table() { return table; }

Overlays overlays_of(const scene::Scene& scene) {
    Overlays overlays;
    for (const std::string& name : view_settings(scene).show)
        for (const OverlayInfo& overlay : table) overlays.*overlay.shown |= name == overlay.name;
    return overlays;
}

Color load_color(float share, Color rest) {
    return mix(rest, share > 0 ? palette::stretched : palette::squeezed, std::sqrt(std::min(std::abs(share), 1.0F)));
}

Color strain_color(const Frame& frame, std::size_t joint, Color rest) {
    constexpr float half_tint = 0.08F;
    const float strain = strain_of(frame, joint);
    return mix(rest, strain > 0 ? palette::stretched : palette::squeezed,
               std::abs(strain) / (std::abs(strain) + half_tint));
}

void draw_overlays(DrawList& list, const Frame& frame, const Camera& camera, const Overlays& overlays) {
    Painter painter(list, frame, camera);
    if (overlays.sleep) painter.sleepers();
    if (overlays.approximate) painter.approximate();
    if (overlays.stress) painter.stress();
    painter.inverted();
    if (overlays.grid && frame.details) painter.grid(frame.details->grid_cell);
    if (overlays.joints || overlays.strain) painter.joints(overlays.strain);
    if (overlays.guards && frame.details) painter.guards(*frame.details);
    if (overlays.points) painter.points();
    if (overlays.contacts && frame.details) painter.contacts(*frame.details);
    if (overlays.velocities) painter.velocities();
    if (overlays.forces) draw_forces(list, frame, camera);
}

void draw_trails(DrawList& list, const scene::FrameList& frames, const Frame& now, const Camera& camera) {
    constexpr std::size_t most_trails = 40, shades = 8;
    const auto from_time = [&](double time) {
        return std::partition_point(frames.begin(), frames.end(),
                                    [&](const auto& frame) { return frame->time < time; });
    };
    const auto first = from_time(now.time - longest_trail), last = from_time(now.time);
    const auto& bodies = now.topology->bodies;
    std::vector<Vec2f> path;
    for (std::size_t b = 0; b < bodies.size(); b += 1 + bodies.size() / most_trails) {
        if (bodies[b].points.count > 200 || bodies[b].beam != physics::JointId::none)
            continue;  // a net's centre says little, and takes long to find
        path.clear();
        const auto extend = [&](const Frame& frame) {
            const auto index = scene::index_of(frame, bodies[b].id);
            if (index)
                path.push_back(
                    camera.to_screen(scene::mass_mean(frame, frame.topology->bodies[*index], frame.positions)));
        };
        for (auto frame = first; frame != last; ++frame) extend(**frame);
        extend(now);
        for (std::size_t shade = 0; shade < shades; ++shade) {
            const std::size_t from = (path.size() - 1) * shade / shades, to = (path.size() - 1) * (shade + 1) / shades;
            list.polyline(
                std::span(path).subspan(from, to - from + 1),
                {legible(body_color(now, bodies[b])).faded(0.8F * static_cast<float>(shade + 1) / shades), 1.5F});
        }
    }
}

}  // namespace wobble::view
