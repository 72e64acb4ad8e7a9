#include <wobble/app/display.hpp>

#include <imgui.h>

#include <wobble/platform/browser/page.hpp>

namespace wobble::app::display {
namespace {

using page::Json;

// As page/input.js writes them.
Event event_from(const Json& e) {
    const std::string kind = e["kind"];
    if (kind == "key")
        return widgets::KeyEvent{e["key"], e["label"], e["down"], e["repeat"], e["control"], e["shift"], e["alt"]};
    if (kind == "typed") return Typed{e["text"]};
    if (kind == "click") return Click{e["button"], e["down"]};
    if (kind == "move") return Move{{e["x"], e["y"]}};
    if (kind == "wheel") return Wheel{e["x"], e["y"]};
    if (kind == "finger") return Finger{e["id"], e["phase"], {e["x"], e["y"]}};
    if (kind == "stick") return Stick{{e["x"], e["y"]}};
    if (kind == "focus") return Focus{e["gained"]};
    if (kind == "drop") return Drop{e["path"]};
    return Redraw{e.contains("alone")};
}

}  // namespace

// The page has made the context before it starts the program.
Result<std::unique_ptr<gl::Renderer>> open() { return gl::Renderer::create(nullptr); }
void close() {}

void attach_panels() {
    const auto write = [](auto*, const char* text) { page::call("writeClipboard", {text}); };
    const auto read = [](auto*) -> const char* {
        static std::string text;
        return (text = page::call("readClipboard")).c_str();
    };
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = write;
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = read;
#else
    ImGui::GetIO().SetClipboardTextFn = write;
    ImGui::GetIO().GetClipboardTextFn = read;
#endif
}

void detach_panels() {}

Measures measure() {
    const Json found = page::call("measure");
    return {{found["pixelsAcross"], found["pixelsDown"]}, found["width"], found["scale"]};
}

void set_least_size(Vec2<int>) {}
double refresh_period() { return 1.0 / 60; }

Events poll() {
    Events events;
    for (const Json& event : page::call("takeEvents")) events.push_back(event_from(event));
    return events;
}

bool take_close_request() { return false; }
void wait_for_input() {}
void begin_frame() {}

void end_frame(bool wants_text) {
    page::call("showCursor", {ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput ? "text" : "default"});
    page::call("wantText", {wants_text});
}

void set_title(const std::string& title) { page::call("setTitle", {title}); }
bool is_full_screen() { return page::call("isFullScreen"); }
void set_full_screen(bool on) { page::call("setFullScreen", {on}); }

}  // namespace wobble::app::display
