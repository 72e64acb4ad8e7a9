#pragma once

#include <functional>
#include <span>

#include <wobble/scene/scene.hpp>

namespace wobble::formats {

// A long list is wrapped over several lines.
std::string value_text(scene::Key key, const scene::Value& value);

using Spelling = std::function<std::string(const scene::Field&)>;

// "key = value" for each of the fields under `prefix` ("" or "drive."), with deeper keys gathered in braces.
std::vector<std::string> assignments(std::span<const scene::Field> fields, std::string_view prefix,
                                     const Spelling& spelling = {});
std::string in_braces(std::span<const std::string> assignments);

std::string header_text(const scene::Item& item);
// Its header, name and keys, each line ended.
std::string item_text(const scene::Item& item, bool with_name);

}  // namespace wobble::formats
