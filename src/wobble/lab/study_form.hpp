#pragma once

#include <span>

#include <wobble/study/fit.hpp>
#include <wobble/study/sweep.hpp>

namespace wobble::lab {

// The dialog that sets up a sweep, a fit or a check.
class StudyForm {
public:
    enum class Kind { sweep, fit, check };
    enum class Action { none, close, run, open_data };

    struct Context {
        const scene::Scene& scene;
        std::span<const std::string> quantities;  // that are plotted
        const formats::Table* table = nullptr;    // the data, if any are open
    };
    Action show(const Context& context);
    // The fit's page, with this column matched and the usual unknowns chosen.
    void match(const scene::Scene& scene, std::size_t column, std::string quantity);

    Kind kind = Kind::sweep;
    std::string problem;  // why the last run was refused

    Result<double> seconds() const;
    Result<study::SweepRequest> sweep_request() const;
    Result<study::FitRequest> fit_request(const formats::Table& table) const;

private:
    void choose_quantity(const Context& context);
    void sweep_page(const Context& context);
    Action fit_page(const Context& context);

    std::string quantity_, seconds_ = "20";
    std::string path_, values_, statistic_ = "period", skip_, until_, name_, derived_;
    bool trend_ = false;
    std::size_t column_ = 0;
    std::vector<std::string> free_;
    std::string more_free_, from_, to_, rate_;
};

}  // namespace wobble::lab
