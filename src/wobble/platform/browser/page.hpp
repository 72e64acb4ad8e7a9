#pragma once

#include <cstdint>
#include <string_view>

#include <nlohmann/json.hpp>

// The one way from the program to the JavaScript in the `page` room.
namespace wobble::page {

using Json = nlohmann::json;

// Calls a function of `services` in page/services.js. What has no value comes back as null.
Json call(std::string_view function, const Json& arguments = Json::array());

// For bytes that are too many to copy: the page reads or writes them where they are.
inline std::uintptr_t address_of(const void* bytes) { return reinterpret_cast<std::uintptr_t>(bytes); }

}  // namespace wobble::page
