#pragma once

#include <unordered_map>

#include <wobble/scene/frame.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::formats {

// The lines of --state. The scene's bodies come in file order, even once remade; pieces and later bodies follow.
class StateJson {
public:
    explicit StateJson(const scene::Scene& scene);

    // With its line end.
    std::string line(const scene::Frame& frame) const;

private:
    std::unordered_map<std::string, std::size_t> places_;  // of bodies in the file, by name
};

}  // namespace wobble::formats
