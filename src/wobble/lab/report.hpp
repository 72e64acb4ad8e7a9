#pragma once

#include <wobble/lab/findings.hpp>
#include <wobble/recording/alterations.hpp>

// An experiment as one page of HTML, which needs no other file and prints well.
namespace wobble::lab {

struct Report {
    scene::Scene scene;
    std::vector<std::string> paths;  // to list beside the scene's own constants
    view::DrawList picture;          // of `report_picture`'s size
    view::Figure plots;
    std::vector<Finding> findings;
    double seconds = 0;      // that the ledger covers
    physics::Ledger ledger;  // at the end
    std::vector<recording::Alteration> alterations;
    std::string verification;  // of a recording, in a sentence
    Result<study::CheckResult> check = Error{};
};

inline constexpr Vec2<int> report_picture{680, 382};  // px

std::string to_html(const Report& report);

// Those that its class guards, its sliders and its [constants].
std::vector<std::string> constant_paths(const scene::Scene& scene);

}  // namespace wobble::lab
