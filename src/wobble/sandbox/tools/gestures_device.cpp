// Light gates, goals, spawners, drains, forces and labels.
#include <wobble/base/text.hpp>
#include <wobble/sandbox/drives.hpp>
#include <wobble/sandbox/tools/gesture.hpp>
#include <wobble/sandbox/tools/markers.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/sandbox/tools/work.hpp>
#include <wobble/sandbox/triggers.hpp>
#include <wobble/scene/settings.hpp>

namespace wobble::sandbox {
namespace {

using scene::Item;
using scene::Kind;
using scene::Value;

class Fitting : public StillGesture {
public:
    explicit Fitting(Device device) : device_(device) {}

    void release(const Context& context, Requests& requests) override {
        Work work(context);
        const std::string name = device_ == Device::spawner ? add_spawner(context, work)
                                 : device_ == Device::force ? add_force(context, work)
                                 : device_ == Device::label ? add_label(context, work)
                                                            : add_sensor(context, work);
        work.hand_in(requests, {{name}});
    }

    void draw(view::DrawList& list, const Context& context) const override {
        const view::Camera& camera = context.camera;
        if (device_ == Device::spawner) draw_marker(list, camera, {"", path.front()});
        if (device_ == Device::spawner || device_ == Device::force)
            return list.arrow(camera.to_screen(path.front()), camera.to_screen(path.back()), {palette::accent, 2.5F});
        if (device_ == Device::label) return;
        const Vec2f a = camera.to_screen(box(context).low), b = camera.to_screen(box(context).high);
        list.rect({min_each(a, b), max_each(a, b)}, sketch_fill(), 0, sketch_line());
    }

private:
    // A gate is a thin box, upright or level.
    Aabbd box(const Context& context) const {
        const Vec2d from = snapped(path.front(), context), to = snapped(path.back(), context);
        Vec2d size = dragged ? max_each(to - from, from - to) : Vec2d{context.metres(60), context.metres(110)};
        Vec2d centre = (from + to) / 2.0;
        if (device_ == Device::gate && size.x < size.y)
            size.x = 0, centre.x = from.x;
        else if (device_ == Device::gate)
            size.y = 0, centre.y = from.y;
        const double least = device_ == Device::gate ? context.camera.round_length(0.1F) : context.metres(12);
        size = max_each(tidy(size, context.camera), {least, least});
        return {centre - size / 2.0, centre + size / 2.0};
    }

    std::string add_sensor(const Context& context, Work& work) const {
        Item sensor = Item{Kind::sensor}
                          .set(key::at, scene::neat(box(context).centre()))
                          .set(key::size, scene::neat(box(context).size()));
        if (device_ == Device::goal) sensor.set(key::flag, true);
        const std::string name = work.add(device_ == Device::gate   ? "gate"
                                          : device_ == Device::goal ? "goal"
                                                                    : "drain",
                                          std::move(sensor));
        if (device_ == Device::gate) return plot(work, name + ".inside"), name;
        std::vector<std::string> movers = spawned_names(context.scene);
        if (device_ == Device::goal || movers.empty()) movers = {likely_mover(context.scene, context.selection)};
        if (movers.front().empty())
            work.refuse("First draw a body or a spawner, so that there is something to reach it");
        for (const std::string& mover : movers) {
            Item event = Item{Kind::event}.set(key::touch, Value::List{mover, name});
            work.add(device_ == Device::goal ? "finish" : "removal",
                     device_ == Device::goal ? event.set(key::finish, "Finished") : event.set(key::remove, mover));
        }
        return name;
    }

    // A drag throws each marble that far in half a second.
    std::string add_spawner(const Context& context, Work& work) const {
        Item event = Item{Kind::event}.set(key::time, 0).set(key::every, 1);
        add_marble(event, context.scene, snapped(path.front(), context), context.camera.round_length(9));
        if (dragged)
            event.set(scene::Key(key::velocity).added(), tidy((path.back() - path.front()) * 2.0, context.camera));
        return work.add("spawner", std::move(event));
    }

    std::string add_force(const Context& context, Work& work) const {
        const Pick found = pick_body(context, path.front());
        const Item* const body = found ? item_of(context, *found.body) : nullptr;
        if (body == nullptr) return work.refuse("Drag from a body, the way that it should be pushed"), "";
        const Vec2d weights = dragged ? (path.back() - path.front()) / context.metres(weight_arrow) : Vec2d{0, 1.5};
        const Vec2d force = weights * standard_gravity * scene::Settings(context.scene, *body).mass();
        const auto text = [&](double newtons) {
            return to_text(Value(std::abs(newtons) < 0.08 * length(force) ? 0 : to_figures(newtons, 2)));
        };
        return work.add("force", Item{Kind::force}
                                     .set(key::on, Value::List{found.name})
                                     .set(key::law, Value::List{text(force.x), text(force.y)}));
    }

    // One that is put on a body goes along with it.
    std::string add_label(const Context& context, Work& work) const {
        Item label = Item{Kind::label}.set(key::text, "Label").set(key::at, snapped(path.back(), context));
        if (const Pick found = pick_body(context, path.front()); found && item_of(context, *found.body) != nullptr)
            label.set(key::follow, found.name)
                .set(key::text, found.name)
                .set(key::at, tidy(path.back() - scene::mass_mean(context.frame, *found.body, context.frame.positions),
                                   context.camera));
        return work.add("label", std::move(label));
    }

    Device device_;
};

}  // namespace

NewGesture device_gesture(Device device) { return std::make_unique<Fitting>(device); }

}  // namespace wobble::sandbox
