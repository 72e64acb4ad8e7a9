#pragma once

// Font Awesome 4 glyphs, for panels and for DrawList text alike.
namespace wobble::widgets::icon {

inline constexpr const char* play = "\uf04b";
inline constexpr const char* pause = "\uf04c";
inline constexpr const char* step = "\uf051";
inline constexpr const char* restart = "\uf049";
inline constexpr const char* undo = "\uf0e2";
inline constexpr const char* redo = "\uf01e";
inline constexpr const char* menu = "\uf0c9";
inline constexpr const char* home = "\uf015";
inline constexpr const char* gallery = "\uf009";
inline constexpr const char* new_file = "\uf016";
inline constexpr const char* save = "\uf0c7";
inline constexpr const char* folder = "\uf07b";
inline constexpr const char* file = "\uf0f6";
inline constexpr const char* up = "\uf062";
inline constexpr const char* back = "\uf060";
inline constexpr const char* help = "\uf128";
inline constexpr const char* fit = "\uf0b2";
inline constexpr const char* magnet = "\uf076";
inline constexpr const char* close = "\uf00d";
inline constexpr const char* copy = "\uf0c5";
inline constexpr const char* trash = "\uf014";
inline constexpr const char* sliders = "\uf1de";
inline constexpr const char* chevron_down = "\uf078";
inline constexpr const char* chevron_right = "\uf054";
inline constexpr const char* pin = "\uf08d";
inline constexpr const char* pointer = "\uf245";
inline constexpr const char* hand = "\uf256";
inline constexpr const char* tiles = "\uf00a";
inline constexpr const char* scissors = "\uf0c4";
inline constexpr const char* eraser = "\uf12d";
inline constexpr const char* chart = "\uf201";
inline constexpr const char* clock = "\uf017";
inline constexpr const char* download = "\uf019";
inline constexpr const char* flask = "\uf0c3";
inline constexpr const char* arrows = "\uf07e";
inline constexpr const char* gear = "\uf013";
inline constexpr const char* pulse = "\uf21e";
inline constexpr const char* drop = "\uf043";
inline constexpr const char* flag = "\uf11e";
inline constexpr const char* funnel = "\uf0b0";
inline constexpr const char* arrow = "\uf178";
inline constexpr const char* letter = "\uf031";
inline constexpr const char* more = "\uf141";
inline constexpr const char* lock = "\uf023";
inline constexpr const char* caret = "\uf0d7";

}  // namespace wobble::widgets::icon
