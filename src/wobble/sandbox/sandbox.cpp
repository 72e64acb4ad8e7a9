#include <wobble/sandbox/sandbox.hpp>

#include <wobble/formats/link.hpp>
#include <wobble/game/scores/challenge.hpp>
#include <wobble/sandbox/panels/top_bar.hpp>
#include <wobble/sandbox/tools/arranging.hpp>
#include <wobble/sandbox/tools/picking.hpp>
#include <wobble/sandbox/tools/placing.hpp>
#include <wobble/scene/script.hpp>
#include <wobble/widgets/theme.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

constexpr const char* paused_to_build = "Time is paused while you build. Space starts it.";

}  // namespace

Result<std::unique_ptr<Screen>> Sandbox::open(Host& host, const std::string& name, bool handout) {
    auto sandbox = std::make_unique<Sandbox>(host, blank_scene());
    sandbox->handout_ = handout;
    if (handout) sandbox->files_.keep_nothing();
    if (extension_of(name) == ".wobble" && !formats::link_kind(name)) {
        sandbox->open_file(name);
    } else if (const Status opened = sandbox->files_.open(name.empty() ? default_scene : name); !opened) {
        return opened.error();
    }
    return std::unique_ptr<Screen>(std::move(sandbox));
}

Sandbox::Sandbox(Host& host, const scene::Scene& scene)
    : host_(host),
      workspace_(scene),
      files_(workspace_),
      lab_(workspace_, [this](std::function<void()> next) { files_.after_saving(std::move(next)); }) {
    workspace_.live.on_step = [this] {
        times_.note(workspace_.live.history().session().world().report());
        lab_.on_frame();
    };
    workspace_.on_new_run = [this] {
        if (workspace_.scenes_opened() != std::exchange(scenes_opened_, workspace_.scenes_opened())) {
            tour_.reset();
            if (Requests none; !workspace_.scene().all(scene::Kind::body).empty())
                toolbox_.choose(tool_named("Grab"), none);
        }
        if (workspace_.live.history().commands().empty()) controls_down_.clear();  // none is down in a fresh run
        rig_.on_new_run();
        lab_.on_new_run();
    };
    lay_out();
}

Context Sandbox::context() const {
    const scene::Frame* preview = toolbox_.preview();
    return {workspace_.scene(), preview ? *preview : workspace_.player.shown(), workspace_.camera,
            workspace_.selected(), toolbox_.brush};
}

void Sandbox::open_file(const std::string& path) {
    const std::optional<formats::LinkKind> link = formats::link_kind(path);
    if (link == formats::LinkKind::score)
        return files_.after_saving([this, path] { host_.go({Destination::Place::challenge, path}); });
    if ((!link && lab_.open(path)) || handout_) return;
    files_.after_saving([this, path] {
        if (const Status opened = files_.open(path); !opened)
            workspace_.notices.add(opened.error().message(), Tone::error);
    });
}

void Sandbox::copy_link() {
    const Result<std::string> link = formats::scene_link(workspace_.scene());
    if (!link) return workspace_.notices.add("Not copied: " + link.error().cause, Tone::error);
    const std::string address = game::full_address(*link);
    ImGui::SetClipboardText(address.c_str());
    workspace_.notices.add(
        address == *link
            ? "The link is on the clipboard. For it to open in a browser, give the page's address in Settings."
            : "The link is on the clipboard");
}

// Paused, or the wheels would roll away before there was a car to put them on.
void Sandbox::start_afresh() {
    workspace_.open(blank_scene());
    workspace_.player.set_paused(true);
    workspace_.notices.add(paused_to_build);
    Requests none;
    toolbox_.choose(tool_named("Box"), none);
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
    Requests requests;
    const bool selected = !workspace_.selected().empty();
    if (selected && (action == Action::copy || action == Action::cut))
        ImGui::SetClipboardText(copy_selection(context()).c_str());
    if (selected && action == Action::duplicate) paste(context(), copy_selection(context()), std::nullopt, requests);
    if (action == Action::cut || action == Action::erase) erase(context(), workspace_.selected(), requests);
    if (action == Action::select_all) requests.select = pick_all(context(), Aabbd{{}, {}}.grown(1e30));
    if (action == Action::mirror || action == Action::flip)
        mirror(context(), action == Action::mirror ? Vec2d{-1, 1} : Vec2d{1, -1}, requests);
    if (action == Action::group || action == Action::ungroup)
        set_assembled(context(), action == Action::group, requests);
    if (action == Action::edit_corners) toolbox_.choose(tool_named("Corners"), requests);
    // A copy is made to be put somewhere.
    if (action == Action::duplicate || action == Action::paste) toolbox_.choose(tool_named("Select"), requests);
    if (action == Action::paste) {
        const char* text = ImGui::GetClipboardText();
        if (text != nullptr && formats::link_kind(text)) return open_file(text);
        paste(context(), text ? text : "",
              workspace_.camera.to_world(pointer_.value_or(menu_at_.value_or(layout_.scene.centre()))), requests);
    }
    serve(workspace_, std::move(requests));
}

void Sandbox::perform(Action action) {
    const auto speed = std::lower_bound(speeds.begin(), speeds.end() - 1, workspace_.player.speed);
    // clang-format off
    switch (action) {
        case Action::play: return workspace_.player.set_paused(!workspace_.player.paused());
        case Action::step: return workspace_.player.step(1);
        case Action::step_back: return workspace_.player.step(-1);
        case Action::restart: return workspace_.recording() ? workspace_.player.seek(0) : workspace_.live.restart();
        case Action::slower: workspace_.player.speed = speed[speed != speeds.begin() ? -1 : 0]; return;
        case Action::faster: workspace_.player.speed = speed[speed + 1 != speeds.end() ? 1 : 0]; return;
        case Action::undo: if (workspace_.editable()) workspace_.notices.report(workspace_.live.undo(), Tone::warning); return;
        case Action::redo: if (workspace_.editable()) workspace_.live.redo(); return;
        case Action::snap: toolbox_.brush.snap ^= true; return;
        case Action::new_scene: return files_.after_saving([this] { start_afresh(); });
        case Action::open:
            return workspace_.file_chooser.open({"Open", {".toml", ".wobble", ".xsp", ".svg", ".svgz", ".gz"}}, [this](const std::string& path) { open_file(path); });
        case Action::save: if (workspace_.editable()) files_.save(); return;
        case Action::save_as: if (workspace_.editable()) files_.save_as(); return;
        case Action::copy_link: return copy_link();
        case Action::gallery: if (!gallery_) gallery_.emplace(); in_gallery_ = true; return;
        case Action::title: return leave(Destination::Place::title);
        case Action::quit: return leave(Destination::Place::quit);
        case Action::fit: return rig_.fit();
        case Action::zoom_in: return workspace_.camera.zoom(1.25, layout_.scene.centre());
        case Action::zoom_out: return workspace_.camera.zoom(0.8, layout_.scene.centre());
        case Action::side_panel: side_panel_ ^= true; return;
        case Action::context_menu: menu_opens_ = true; return;
        case Action::theme: return host_.set_theme(view::theme() == view::Theme::dark ? view::Theme::light : view::Theme::dark);
        case Action::tour: return files_.after_saving([this] { start_afresh(); tour_.emplace(); side_panel_ = true; seeing_ = false; });
        case Action::help: keys_shown_ = true; return;
        default: return perform_edit(action);
    }
    // clang-format on
}

// True if the key is one of the scene's own.
bool Sandbox::work_control(const KeyEvent& event) {
    const bool own = !event.control && !workspace_.recording() && has_control(workspace_.scene(), event.key);
    if (own && !event.repeat) {
        controls_down_.push_back(event.key);
        workspace_.player.set_paused(false);
        workspace_.live.send({scene::Press{event.key, true}});
    }
    return own;
}

void Sandbox::handle_keys(const Input& input) {
    // A key that comes up during a playback is let go when the live run is back.
    const auto let_go = std::partition(controls_down_.begin(), controls_down_.end(),
                                       [&](const auto& key) { return input.held(key) || workspace_.recording(); });
    for (auto key = let_go; key != controls_down_.end(); ++key) workspace_.live.send({scene::Press{*key, false}});
    controls_down_.erase(let_go, controls_down_.end());
    for (const KeyEvent& event : input.keys) {
        const auto action = action_of(event);
        if (action == Action::help && std::exchange(keys_shown_, false)) continue;
        if (input.typing || !event.down || work_control(event)) continue;
        if (handout_) {
            if (action &&
                (info(*action).group == std::string_view("Time") || action == Action::fit || action == Action::theme))
                perform(*action);
            continue;
        }
        Requests requests;
        if (event.key == "escape" && !toolbox_.cancel(requests)) {
            if (workspace_.selected().empty())
                toolbox_.choose(tool_named(workspace_.player.paused() ? "Select" : "Grab"), requests);
            requests.select.emplace();
        }
        for (const Tool* tool : all_tools())
            if (is_key(event, tool->key)) toolbox_.choose(*tool, requests);
        // A gesture holds on to the scene as it was, so only the clock and the view may change under it.
        const std::string_view group = action ? info(*action).group : "View";
        if (action == Action::restart || (group != "Time" && group != "View" && action != Action::snap))
            toolbox_.cancel(requests);
        serve(workspace_, std::move(requests));
        if (action) perform(*action);
    }
}

// A right drag pans, so the menu waits for the button to come up.
void Sandbox::take_right_click(const Mouse& mouse) {
    if (mouse.right.pressed && !handout_ && !toolbox_.busy()) right_pressed_at_ = pointer_;
    if (right_pressed_at_ && distance(*right_pressed_at_, mouse.at) > 4) right_pressed_at_.reset();
    if (!right_pressed_at_ || mouse.right.down) return;
    menu_at_ = std::exchange(right_pressed_at_, std::nullopt);
    menu_opens_ = true;
    const std::string name = pick(context(), workspace_.camera.to_world(mouse.at)).name;
    if (!context().is_selected(name)) workspace_.selection.set(after_click(context(), name, false));
}

void Sandbox::update(const Input& input, double seconds) {
    by_touch_ = input.by_touch;
    if (in_gallery_) {
        const Gallery::Choice choice = gallery_->update(input, {{}, host_.size()});
        in_gallery_ = !choice.closed && choice.scene.empty() && input.dropped.empty();
        if (!choice.scene.empty()) open_file(choice.scene);
        if (input.dropped.empty()) return;
    }
    poll();
    gauges_.update();
    workspace_.notices.age(seconds);
    if (!workspace_.player.paused()) workspace_.notices.withdraw(paused_to_build);
    for (const std::string& path : input.dropped) open_file(path);
    lay_out();
    const bool lab_has_pointer = lab_.update(input);
    handle_keys(input);
    pointer_.reset();
    if (!lab_has_pointer && !input.mouse.over_panel && layout_.scene.contains(input.mouse.at))
        pointer_ = input.mouse.at;

    Requests requests;
    toolbox_.update(context(), input, pointer_.has_value(), requests);
    if (handout_) requests.select.reset();
    serve(workspace_, std::move(requests));
    take_right_click(input.mouse);
    if (tour_) tour_->update(context());
    session::History& history = workspace_.live.history();
    history.set_details(workspace_.overlays.need_details());
    if (!toolbox_.preview()) workspace_.player.advance(seconds);
    for (std::string& warning : history.take_warnings()) workspace_.notices.add(std::move(warning), Tone::warning);
    lay_out();  // a new scene may have unfolded the dock
    rig_.update(input.mouse, pointer_.has_value(), seconds);
    count_approximate(seconds);
}

bool Sandbox::idle() const {
    if (in_gallery_) return !gallery_->busy();
    return workspace_.player.paused() && workspace_.notices.empty() && !gauges_.busy() && !lab_.busy();
}

}  // namespace wobble::sandbox
