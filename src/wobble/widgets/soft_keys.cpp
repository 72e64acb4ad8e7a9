#include <wobble/widgets/soft_keys.hpp>

#include <utility>
#include <vector>

#include <map>

#include <wobble/scene/parameters.hpp>

namespace wobble::widgets {
namespace {

std::vector<std::pair<view::Rect, std::string>> offered;

}  // namespace

void offer_key(view::Rect rect, std::string key) { offered.emplace_back(rect, std::move(key)); }

void draw_soft_key(view::DrawList& list, view::Rect rect, const std::string& key, std::string label) {
    list.rect(rect, palette::raised.faded(0.8F), rect.size().y / 2, {palette::muted});
    list.text(std::move(label), rect.centre(),
              {.size = 18, .align = view::Align::centre, .valign = view::VAlign::middle});
    offer_key(rect.grown(4), key);
}

std::string key_offered_at(Vec2f place) {
    for (const auto& [rect, key] : offered)
        if (rect.contains(place)) return key;
    return {};
}

void withdraw_keys() { offered.clear(); }

std::string key_title(const std::string& key) {
    static const std::map<std::string, std::string> arrows{{"left", "←"}, {"right", "→"}, {"up", "↑"}, {"down", "↓"}};
    return arrows.contains(key) ? arrows.at(key) : key.size() == 1 && key[0] == '.' ? key : scene::title_of(key);
}

}  // namespace wobble::widgets
