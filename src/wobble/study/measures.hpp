#pragma once

#include <functional>
#include <variant>

#include <wobble/formula/formula.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/study/statistic.hpp>

namespace wobble::study {

struct Heading {
    std::string name, unit;
};

// The numbers that sum up one run: statistics of its quantities, and formulas in those and in the scene's values.
class Measures {
public:
    // Each measure is [NAME=]STATISTIC:QUANTITY, and each derived one [NAME=]FORMULA. None may be named as one `varied`
    // is.
    static Result<Measures> parse(const scene::Scene& scene, std::span<const std::string> measures,
                                  std::span<const std::string> derived, std::span<const Heading> varied = {});

    // Fails if any reads a value that the scene's class hides from its student.
    Status check_visible(const scene::Scene& scene) const;

    const std::vector<Heading>& headings() const { return headings_; }
    const std::vector<std::string>& quantities() const { return quantities_; }
    // From a series for each of those. It notes why a value is missing.
    std::vector<std::optional<double>> take(const scene::Scene& scene, std::span<const Series> series,
                                            const std::function<void(const std::string&)>& note) const;

private:
    struct Derived {
        formula::Formula formula;
        std::vector<std::variant<std::size_t, scene::Path>> operands;  // an earlier column, or a value of the scene
    };

    Status add_heading(std::string name, std::string unit, std::span<const Heading> varied);
    Status add_measure(const scene::Scene& scene, const std::string& text, std::span<const Heading> varied);
    Status add_derived(const scene::Scene& scene, const std::string& text, std::span<const Heading> varied);

    std::vector<Heading> headings_;
    std::vector<std::string> quantities_;
    std::vector<Statistic> statistics_;
    std::vector<Derived> derived_;
};

// The unit of a slope. Empty if either is not known.
std::string quotient(const std::string& unit, const std::string& by);

}  // namespace wobble::study
