#pragma once

#include <string>

#include <wobble/view/draw_list.hpp>

// Places on the screen where a finger holds a key down. A screen offers them afresh each time that it is drawn.
namespace wobble::widgets {

// `key` is as in a KeyEvent.
void offer_key(view::Rect rect, std::string key);
// The same, and draws it as a round button.
void draw_soft_key(view::DrawList& list, view::Rect rect, const std::string& key, std::string label);

// Empty if there is none.
std::string key_offered_at(Vec2f place);
void withdraw_keys();

// A key's name as it is shown: "←" or "Space".
std::string key_title(const std::string& key);

}  // namespace wobble::widgets
