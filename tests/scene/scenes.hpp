#pragma once

#include <stdexcept>

#include <wobble/formats/scene_file.hpp>

namespace wobble {

inline scene::Scene scene_from(const std::string& toml) {
    Result<scene::Scene> scene = formats::read_toml(toml, "test.toml");
    if (!scene) throw std::runtime_error(scene.error().message());
    return *std::move(scene);
}

// 1 kg on 100 N/m, stretched by 0.2 m, with no gravity.
inline const std::string oscillator = R"([world]
gravity = [0, 0]

[[body]]
name = "hook"
shape = "point"
pinned = true

[[body]]
name = "bob"
shape = "point"
at = [0, -1.2]

[[joint]]
name = "spring"
ends = ["hook", "bob"]
length = 1
stiffness = 100
)";

}  // namespace wobble
