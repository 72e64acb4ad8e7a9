#include <wobble/lab/study_form.hpp>

#include <algorithm>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/formats/table/headers.hpp>
#include <wobble/scene/classroom.hpp>
#include <wobble/study/fit_advice.hpp>
#include <wobble/study/statistic.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::lab {
namespace {

using namespace widgets;

// A name on the left, and for as long as this lives, a column of widgets beside it.
class Row {
public:
    explicit Row(const char* name) {
        ImGui::PushID(name);
        ImGui::AlignTextToFramePadding();
        label(name, palette::muted);
        ImGui::SameLine(110);
        ImGui::BeginGroup();
    }
    ~Row() {
        ImGui::EndGroup();
        ImGui::PopID();
        ImGui::Spacing();
    }
    Row(const Row&) = delete;

    bool chip(const std::string& text, bool on) {
        if (!std::exchange(first_, false)) flow(text);
        return widgets::chip(text, on);
    }

private:
    bool first_ = true;
};

void field(const char* name, std::string& text, const char* hint) {
    const Row row(name);
    text_field(name, text, hint);
}

// None for an empty field.
Result<std::optional<double>> read_number(const std::string& name, const std::string& text,
                                          std::string_view unit = "s") {
    return trimmed(text).empty() ? std::nullopt : std::optional(TRY(prefixed(name + ": ", parse_quantity(text, unit))));
}

bool is_guarded(const scene::Scene& scene, const std::string& text) {
    const std::optional<scene::Path> path = scene::Path::parse(text);
    return path && guard_of(scene, path->name, path->key) != scene::Guard::none;
}

// From half to twice the present value.
std::string range_about(const scene::Scene& scene, const std::string& path) {
    const Result<scene::Value> value = scene::value_at(scene, path);
    const double now = value ? value->number() : 0;
    return now == 0 ? "0:1:11" : fmt::format("{:.3g}:{:.3g}:10", now / 2, now * 2);
}

}  // namespace

void StudyForm::match(const scene::Scene& scene, std::size_t column, std::string quantity) {
    // A sensor has its own zero, and seldom starts when the scene does.
    free_ = study::starting_paths(scene, quantity);
    if (!free_.empty() && (quantity.ends_with(".x") || quantity.ends_with(".y"))) free_.emplace_back("offset");
    kind = Kind::fit;
    column_ = column;
    quantity_ = std::move(quantity);
}

void StudyForm::choose_quantity(const Context& context) {
    if (std::ranges::count(context.quantities, quantity_) == 0) quantity_ = context.quantities.front();
    Row row("Quantity");
    for (const std::string& quantity : context.quantities)
        if (row.chip(quantity, quantity == quantity_)) quantity_ = quantity;
}

void StudyForm::sweep_page(const Context& context) {
    paragraph("Runs the scene once for each value, and plots a measure against it.");
    {
        Row row("Vary");
        for (const std::string& path : study::likely_paths(context.scene)) {
            if (is_guarded(context.scene, path)) continue;
            if (!row.chip(path, path == path_) && !values_.empty()) continue;
            path_ = path;
            values_ = range_about(context.scene, path);
        }
        text_field("Path", path_, "Such as bob.mass");
    }
    field("Values", values_, "FROM:TO:COUNT, or A,B,C");
    tooltip("FROM:TO:COUNT, or a list: A,B,C");
    {
        Row row("Measure");
        for (const study::Statistic& info : study::statistics()) {
            if (row.chip(std::string(info.name), info.name == statistic_)) statistic_ = info.name;
            tooltip(info.help);
        }
    }
    choose_quantity(context);
    field("Call it", name_, "A name for the measure, such as T");
    field("Derive", derived_, "Another column, such as T2 = T^2");
    {
        Row row("Trend line");
        if (row.chip("none", !trend_)) trend_ = false;
        if (row.chip("through the last column", trend_)) trend_ = true;
    }
    field("Seconds", seconds_, "");
    field("Skip", skip_, "Seconds at the start to leave out");
    field("Until", until_, "Such as ball.y<0");
}

StudyForm::Action StudyForm::fit_page(const Context& context) {
    paragraph("Finds the constants with which the scene follows your measurements.");
    bool open = false;
    {
        const Row row("Data");
        open = button(context.table ? file_name_of(context.table->file) : "Open a table…");
    }
    if (!context.table) return open ? Action::open_data : Action::none;
    {
        Row row("Column");
        constexpr std::size_t most = 40;
        for (std::size_t i = 0; i < std::min(context.table->columns.size(), most); ++i) {
            const std::string& header = context.table->columns[i].header;
            ImGui::PushID(static_cast<int>(i));
            if (row.chip(header.empty() ? fmt::format("column {}", i + 1) : fmt::format("{:.40}", header),
                         i == column_))
                column_ = i;
            ImGui::PopID();
        }
    }
    choose_quantity(context);
    {
        Row row("Find");
        std::vector<std::string> names = study::likely_paths(context.scene);
        for (const std::string& path : study::starting_paths(context.scene, quantity_))
            if (std::ranges::count(names, path) == 0) names.push_back(path);
        names.insert(names.end(), {"offset", "scale"});
        std::erase_if(free_, [&](const std::string& name) { return std::ranges::count(names, name) == 0; });
        for (const std::string& name : names) {
            if (row.chip(name, std::ranges::count(free_, name) > 0) && std::erase(free_, name) == 0)
                free_.push_back(name);
            tooltip(name == "offset"  ? "Where the data have their zero"
                    : name == "scale" ? "The data's calibration"
                                      : "");
        }
        text_field("Others", more_free_, "Others, such as world.drag=0.1");
    }
    field("From", from_, "The data's time, in seconds");
    field("To", to_, "The data's time, in seconds");
    field("Data rate", rate_, "Rows a second, if there is no time column");
    return open ? Action::open_data : Action::none;
}

StudyForm::Action StudyForm::show(const Context& context) {
    const Dialog dialog("Study", 560, 580);
    if (!dialog) return Action::none;
    constexpr std::array<const char*, 3> names{"Sweep", "Fit", "Check"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (i > 0) flow(names[i]);
        if (!chip(names[i], kind == static_cast<Kind>(i))) continue;
        kind = static_cast<Kind>(i);
        problem.clear();
    }
    Action action = Action::none;
    if (kind == Kind::sweep) sweep_page(context);
    if (kind == Kind::fit) action = fit_page(context);
    if (kind == Kind::check) {
        paragraph("Is it physics or the solver? Runs the scene again with finer steps, and compares what is plotted.");
        field("Seconds", seconds_, "");
    }
    if (!problem.empty()) paragraph(problem, palette::danger);
    ImGui::BeginDisabled(kind == Kind::fit && !context.table);
    if (button("Run", Emphasis::primary, -1)) action = Action::run;
    ImGui::EndDisabled();
    return dialog.dismissed() ? Action::close : action;
}

Result<double> StudyForm::seconds() const { return TRY(read_number("Seconds", seconds_)).value_or(0); }

Result<study::SweepRequest> StudyForm::sweep_request() const {
    const double duration = TRY(seconds()), skip = TRY(read_number("Skip", skip_)).value_or(0);
    const std::string name(trimmed(name_)), measure = statistic_ + ":" + quantity_;
    study::SweepRequest request{{path_ + "=" + values_},
                                {name.empty() ? measure : name + "=" + measure},
                                duration,
                                skip,
                                std::string(trimmed(until_))};
    request.trend = name.empty() ? measure : name;
    for (const std::string_view text : split(derived_, ';'))
        if (!trimmed(text).empty())
            request.trend = trimmed(request.derived.emplace_back(trimmed(text)).substr(0, trimmed(text).find('=')));
    if (!trend_) request.trend.clear();
    return request;
}

Result<study::FitRequest> StudyForm::fit_request(const formats::Table& table) const {
    const std::string header = formats::split_header(table.columns[column_].header).name;
    const Result<std::size_t> by_name = formats::find_column(table, header);
    const std::string column = !header.empty() && by_name && *by_name == column_ ? header : std::to_string(column_ + 1);
    study::FitRequest request{{column + "=" + quantity_}};
    for (const std::string& name : free_)
        request.free.push_back(name.find('.') == name.npos ? column + "." + name : name);
    std::string others = more_free_;
    std::ranges::replace(others, ',', ' ');
    for (std::string& word : scene::words_of(others))
        if (!word.empty()) request.free.push_back(std::move(word));
    request.rows.from = TRY(read_number("From", from_));
    request.rows.to = TRY(read_number("To", to_));
    request.rows.rate = TRY(read_number("Data rate", rate_, "Hz"));
    if (request.free.empty()) return Error{"Choose at least one value to find"};
    return request;
}

}  // namespace wobble::lab
