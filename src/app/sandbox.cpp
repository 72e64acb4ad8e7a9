#include <wobble/app/sandbox.hpp>

#include <wobble/app/serve.hpp>
#include <wobble/ui/panels/top_bar.hpp>
#include <wobble/ui/theme.hpp>
#include <wobble/ui/tools/picking.hpp>
#include <wobble/ui/tools/placing.hpp>

namespace wobble::app {
namespace {

using ui::Action;

constexpr const char* paused_to_build = "Time is paused while you build. Space starts it.";

}  // namespace

Result<std::unique_ptr<Screen>> Sandbox::open(Host& host, const std::string& name) {
    auto sandbox = std::make_unique<Sandbox>(host, blank_scene());
    if (extension_of(name) == ".wobble") {
        sandbox->open_file(name);
    } else if (const Status opened = sandbox->files_.open(name.empty() ? ui::default_scene : name); !opened) {
        return opened.error();
    }
    return std::unique_ptr<Screen>(std::move(sandbox));
}

Sandbox::Sandbox(Host& host, scene::Scene scene)
    : host_(host), bench_(std::move(scene)), files_(bench_), lab_(bench_, files_) {
    bench_.on_frame = [this] {
        times_.note(bench_.history().session().world().report());
        lab_.on_frame();
    };
    bench_.on_new_run = [this] {
        if (bench_.history().commands().empty()) controls_down_.clear();  // none is down in a fresh run
        run_is_new_ = true;
        lab_.on_new_run();
    };
    lay_out();
}

ui::Context Sandbox::context() const {
    const scene::Frame* preview = toolbox_.preview();
    return {bench_.scene(), preview ? *preview : bench_.shown(), bench_.camera, bench_.selection(), toolbox_.brush};
}

void Sandbox::open_file(const std::string& path) {
    if (lab_.open(path)) return;
    files_.after_saving([this, path] {
        if (const Status opened = files_.open(path); !opened) bench_.notify(opened.error().message(), ui::Tone::error);
    });
}

// Paused, or the wheels would roll away before there was a car to put them on.
void Sandbox::start_afresh() {
    bench_.open(blank_scene());
    bench_.set_paused(true);
    bench_.notify(paused_to_build);
}

void Sandbox::leave(Destination::Place place) {
    files_.after_saving([this, place] { host_.go({place}); });
}

bool Sandbox::may_close() {
    in_gallery_ = keys_shown_ = false;
    leave(Destination::Place::quit);
    return !files_.unsaved();
}

void Sandbox::perform_edit(Action action) {
    ui::Requests requests;
    const bool selected = !bench_.selection().empty();
    if (selected && (action == Action::copy || action == Action::cut))
        ImGui::SetClipboardText(ui::copy_selection(context()).c_str());
    if (selected && action == Action::duplicate)
        ui::paste(context(), ui::copy_selection(context()), std::nullopt, requests);
    if (action == Action::cut || action == Action::erase) ui::erase(context(), bench_.selection(), requests);
    if (action == Action::select_all) requests.select = ui::pick_all(context(), Aabbd{{}, {}}.grown(1e30));
    if (action == Action::paste) {
        const char* text = ImGui::GetClipboardText();
        ui::paste(context(), text ? text : "", bench_.camera.to_world(pointer_.value_or(layout_.scene.centre())),
                  requests);
    }
    serve(bench_, std::move(requests));
}

void Sandbox::perform(Action action) {
    const auto speed = std::lower_bound(ui::speeds.begin(), ui::speeds.end() - 1, bench_.speed);
    // clang-format off
    switch (action) {
        case Action::play: return bench_.set_paused(!bench_.paused());
        case Action::step: return bench_.step(1);
        case Action::step_back: return bench_.step(-1);
        case Action::restart: return bench_.restart();
        case Action::slower: bench_.speed = speed[speed != ui::speeds.begin() ? -1 : 0]; return;
        case Action::faster: bench_.speed = speed[speed + 1 != ui::speeds.end() ? 1 : 0]; return;
        case Action::undo: return bench_.undo();
        case Action::redo: return bench_.redo();
        case Action::snap: toolbox_.brush.snap ^= true; return;
        case Action::new_scene: return files_.after_saving([this] { start_afresh(); });
        case Action::open:
            return bench_.choose_file({"Open", {".toml", ".wobble", ".xsp", ".svg"}}, [this](const std::string& path) { open_file(path); });
        case Action::save: if (bench_.editable()) files_.save(); return;
        case Action::save_as: if (bench_.editable()) files_.save_as(); return;
        case Action::gallery: if (!gallery_) gallery_.emplace(); in_gallery_ = true; return;
        case Action::title: return leave(Destination::Place::title);
        case Action::quit: return leave(Destination::Place::quit);
        case Action::fit: return fit();
        case Action::zoom_in: return bench_.camera.zoom(1.25, layout_.scene.centre());
        case Action::zoom_out: return bench_.camera.zoom(0.8, layout_.scene.centre());
        case Action::side_panel: side_panel_ ^= true; return;
        case Action::help: keys_shown_ = true; return;
        default: return perform_edit(action);
    }
    // clang-format on
}

// True if the key is one of the scene's own.
bool Sandbox::work_control(const ui::KeyEvent& event) {
    const auto controls = bench_.scene().all(scene::Kind::control);
    const bool own = !event.control && !bench_.playback() &&
                     std::any_of(controls.begin(), controls.end(),
                                 [&](const scene::Item* control) { return (*control)["key"].text() == event.key; });
    if (own && !event.repeat) {
        controls_down_.push_back(event.key);
        bench_.set_paused(false);
        bench_.send(scene::Key{event.key, true});
    }
    return own;
}

void Sandbox::handle_keys(const ui::Input& input) {
    // A key that comes up during a playback is let go when the live run is back.
    const auto let_go = std::partition(controls_down_.begin(), controls_down_.end(),
                                       [&](const auto& key) { return input.held(key) || bench_.playback(); });
    for (auto key = let_go; key != controls_down_.end(); ++key) bench_.send(scene::Key{*key, false});
    controls_down_.erase(let_go, controls_down_.end());
    for (const ui::KeyEvent& event : input.keys) {
        const auto action = ui::action_of(event);
        if (action == Action::help && std::exchange(keys_shown_, false)) continue;
        if (input.typing || !event.down || work_control(event)) continue;
        ui::Requests requests;
        if (event.key == "escape" && !toolbox_.cancel(requests)) {
            if (bench_.selection().empty()) toolbox_.choose(ui::tools().front(), requests);
            requests.select.emplace();
        }
        for (const ui::Tool& tool : ui::tools()) {
            if (ui::is_key(event, tool.key)) toolbox_.choose(tool, requests);
        }
        // A gesture holds on to the scene as it was, so only the clock and the view may change under it.
        const std::string_view group = action ? ui::info(*action).group : "View";
        if (action == Action::restart || (group != "Time" && group != "View" && action != Action::snap))
            toolbox_.cancel(requests);
        serve(bench_, std::move(requests));
        if (action) perform(*action);
    }
}

void Sandbox::update(const ui::Input& input, double seconds) {
    if (in_gallery_) {
        const ui::Gallery::Choice choice = gallery_->update(input, {{}, host_.size()});
        in_gallery_ = !choice.closed && choice.scene.empty() && input.dropped.empty();
        if (!choice.scene.empty()) open_file(choice.scene);
        if (input.dropped.empty()) return;
    }
    files_.poll();
    gauges_.update();
    bench_.notices.age(seconds);
    if (!bench_.paused()) bench_.notices.withdraw(paused_to_build);
    for (const std::string& path : input.dropped) open_file(path);
    lay_out();
    const bool lab_has_pointer = lab_.update(input);
    handle_keys(input);
    pointer_.reset();
    if (!lab_has_pointer && !input.mouse.over_panel && layout_.scene.contains(input.mouse.at))
        pointer_ = input.mouse.at;

    ui::Requests requests;
    toolbox_.update(context(), input, pointer_.has_value(), requests);
    serve(bench_, std::move(requests));
    if (!toolbox_.preview()) bench_.advance(seconds);
    aim_camera(input, seconds);
    count_approximate(seconds);
}

bool Sandbox::idle() const {
    if (in_gallery_) return !gallery_->busy();
    return bench_.paused() && bench_.notices.empty() && !gauges_.busy() && !lab_.busy();
}

}  // namespace wobble::app
