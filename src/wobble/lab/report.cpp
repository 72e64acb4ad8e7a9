#include <wobble/lab/report.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/paint/picture.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/study/fit_advice.hpp>
#include <wobble/study/trial.hpp>
#include <wobble/view/plot/ticks.hpp>

namespace wobble::lab {
namespace {

constexpr std::string_view style = R"(
body { font: 15px/1.45 Inter, system-ui, sans-serif; color: #141822; background: #fff; max-width: 680px; margin: 2em auto; padding: 0 1em; }
h1 { margin-bottom: .2em; } h2 { font-size: 1.15em; border-bottom: 1px solid #bcc5d6; margin-top: 1.6em; break-after: avoid; }
p { margin: .5em 0; } img { display: block; width: 100%; } .scene { border: 1px solid #bcc5d6; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; margin: .6em 0; }
th, td { text-align: left; padding: .15em 1.6em .15em 0; overflow-wrap: anywhere; } th { border-bottom: 1px solid #bcc5d6; }
.result { font-weight: 600; } .warning { color: #8a4b00; } footer { margin-top: 2em; color: #6b7690; font-size: .85em; }
img, tr { break-inside: avoid; } footer { break-before: avoid; } @page { margin: 18mm; } 
@media print { body { margin: 0 auto; font-size: 10.5pt; } .scene { width: 70%; } }
)";

std::string escaped(const std::string& text) {
    std::string html;
    for (const char c : as_utf8(text))
        html += c == '<' ? "&lt;" : c == '>' ? "&gt;" : c == '&' ? "&amp;" : c == '"' ? "&quot;" : std::string(1, c);
    return html;
}

class Page {
public:
    void element(std::string_view tag, const std::string& text, std::string_view sort = {}) {
        if (!text.empty())
            html += fmt::format("<{0}{1}>{2}</{0}>\n", tag, sort.empty() ? "" : fmt::format(" class=\"{}\"", sort),
                                escaped(text));
    }
    void section(const std::string& title) {
        html += std::exchange(in_section_, true) ? "</section>\n<section>\n" : "<section>\n";
        element("h2", title);
    }
    void table(const TextTable& rows) {
        html += "<table>\n";
        for (const std::vector<std::string>& row : rows) {
            html += "<tr>";
            for (const std::string& cell : row)
                html += fmt::format("<{0}>{1}</{0}>", &row == rows.data() ? "th" : "td", escaped(cell));
            html += "</tr>\n";
        }
        html += "</table>\n";
    }
    // Each is a document of its own, since two SVGs in one page would share their glyphs' ids.
    void picture(const view::DrawList& list, paint::PictureSize size, const std::string& about,
                 std::string_view sort = {}) {
        html += fmt::format("<img class=\"{}\" alt=\"{}\" src=\"data:image/svg+xml;base64,{}\">\n", sort,
                            escaped(about), to_base64(paint::to_svg(list, size)));
    }
    void figure(view::Figure figure) {
        if (figure.plots.empty()) return;
        figure.title.clear();
        const paint::PictureSize size{report_picture.x,
                                      std::min(170 + 150 * static_cast<int>(figure.plots.size()), 900)};
        picture(paint::drawn(figure, size), size, figure.plots[0].y_label + " against " + figure.plots[0].x_label);
    }

    std::string html;

private:
    bool in_section_ = false;
};

TextTable constants_of(const Report& report) {
    std::vector<std::string> paths = constant_paths(report.scene);
    study::add_new(paths, report.paths);
    TextTable rows{{"Constant", "Value"}};
    for (const std::string& text : paths) {
        const Result<scene::Path> path = parse_path(report.scene, text);
        if (!path) continue;
        const scene::Value value = value_at(report.scene, *path);
        const auto [unit, factor] =
            value.is_number() ? shown_unit(path->unit(), report.scene.single(scene::Kind::view)[key::units].texts())
                              : ShownUnit{std::string(value.is_list() ? path->unit() : "")};
        rows.push_back({text, guard_of(report.scene, path->name, path->key) == scene::Guard::hidden
                                  ? "to be found"
                                  : (value.is_number() ? view::number_text(value.number() * factor, 6)
                                                       : study::value_text(value)) +
                                        " " + unit});
    }
    return rows;
}

TextTable ledger_of(const physics::Ledger& ledger) {
    TextTable rows{{"", "Energy (J)"}};
    for (const auto& [name, joules] : {std::pair{"At the start", ledger.initial},
                                       {"Work done on it", ledger.work},
                                       {"Kinetic", ledger.kinetic},
                                       {"Potential", ledger.potential},
                                       {"Elastic", ledger.elastic},
                                       {"Dissipated", ledger.dissipated},
                                       {"Not accounted for (the solver's drift)", ledger.drift()}})
        rows.push_back({name, view::number_text(joules, 5)});
    return rows;
}

}  // namespace

std::vector<std::string> constant_paths(const scene::Scene& scene) {
    std::vector<std::string> paths;
    study::add_new(paths, guarded_paths(scene));
    study::add_new(paths, study::likely_paths(scene));
    for (const scene::Field& field : scene.single(scene::Kind::constants).fields)
        study::add_new(paths, {"constants." + field.key.text()});
    return paths;
}

std::string to_html(const Report& report) {
    const view::ThemeScope paper(view::Theme::light);
    const scene::Scene& scene = report.scene;
    const std::string title = scene.title().empty() ? "An experiment" : scene.title();
    Page page;
    page.html =
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" "
        "content=\"width=device-width\">\n";
    page.element("title", title);
    page.html += fmt::format("<style>{}</style>\n", style);
    page.element("h1", title);
    page.element("p", student_of(scene), "result");
    page.element("p", scene.about());
    page.picture(report.picture, {report_picture.x, report_picture.y}, "The scene", "scene");
    page.section("Constants");
    page.table(constants_of(report));
    if (!report.alterations.empty()) {
        constexpr std::size_t most = 100;
        page.section("Changes during the run");
        TextTable rows{{"Time (s)", "Change"}};
        for (const auto& [time, what] : std::span(report.alterations).first(std::min(report.alterations.size(), most)))
            rows.push_back({fmt::format("{:.2f}", time), what});
        if (report.alterations.size() > most)
            rows.push_back({"", fmt::format("and {} more", report.alterations.size() - most)});
        page.table(rows);
    }
    if (!report.plots.plots.empty()) page.section("The run");
    page.figure(report.plots);
    for (const Finding& finding : report.findings) {
        page.section(finding.title);
        page.figure(finding.figure);
        for (const std::string& line : finding.results) page.element("p", line, "result");
        for (const std::string& warning : finding.warnings) page.element("p", warning, "warning");
        if (!finding.table.empty()) page.table(finding.table);
    }
    page.section(fmt::format("Energy after {:.4g} s", report.seconds));
    page.table(ledger_of(report.ledger));
    page.section("Can it be trusted?");
    page.element("p", report.check ? report.check->verdict() : "It could not be checked: " + report.check.error().cause,
                 report.check && report.check->converged() ? "" : "warning");
    for (const std::string& warning : report.check ? report.check->warnings : std::vector<std::string>())
        page.element("p", warning, "warning");
    page.element("p", report.verification);
    page.html += "</section>\n";
    page.element("footer", "Simulated with Wobble.");
    return page.html + "</html>\n";
}

}  // namespace wobble::lab
