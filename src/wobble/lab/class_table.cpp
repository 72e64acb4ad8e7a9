#include <wobble/lab/class_table.hpp>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table_writer.hpp>
#include <wobble/lab/report.hpp>
#include <wobble/recording/resimulate.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/study/trial.hpp>

namespace wobble::lab {
namespace {

using recording::Recording;
using Cells = std::vector<std::pair<std::string, scene::Value>>;  // by their headings

struct Entry {
    void note(const std::string& cause) { error += (error.empty() ? "" : "; ") + cause; }

    std::string student, title, changes, error;
    Cells constants, measures;
    bool verifies = false;
};

Status measure(const ClassRequest& request, const Recording& recording, const recording::Stretch& stretch,
               Entry& entry) {
    const scene::Scene& scene = stretch.scene;
    const study::Measures measures = TRY(study::Measures::parse(scene, request.measures, request.derived));
    std::vector<scene::Probe> probes;
    for (const std::string& quantity : measures.quantities())
        probes.emplace_back(TRY(scene::Probe::parse(scene, quantity))).add_noise(scene);
    std::vector<study::Series> series(probes.size());
    for (std::size_t i = 0; i < recording.size() && !probes.empty(); ++i) {
        const scene::SharedFrame frame = TRY(recording.frame(i));
        for (std::size_t k = 0; k < probes.size(); ++k)
            if (const double value = probes[k](*frame); frame->time >= stretch.from + request.skip)
                series[k].add(frame->time, value);
    }
    const auto values = measures.take(scene, series, [&](const std::string& cause) { entry.note(cause); });
    for (std::size_t i = 0; i < values.size(); ++i)
        entry.measures.emplace_back(study::with_unit(measures.headings()[i].name, measures.headings()[i].unit),
                                    values[i] ? scene::Value(*values[i]) : scene::Value());
    return {};
}

Status compare(const scene::Scene& original, const scene::Scene& scene) {
    const scene::Scene expected =
        TRY(student_of(scene).empty() ? Error{"it was not dealt to a student"} : dealt(original, student_of(scene)));
    for (const std::string& path : guarded_paths(expected))
        if (const Result<scene::Value> value = value_at(scene, path); !value || *value != TRY(value_at(expected, path)))
            return Error{path + " is not what this student was dealt"};
    return {};
}

Status describe(const ClassRequest& request, const Recording& recording, Entry& entry) {
    // The constants and the measures must be of one stretch, or a formula in both would be wrong.
    const recording::Stretch stretch = TRY(last_stretch(recording, constant_paths(TRY(first_scene(recording)))));
    const scene::Scene& scene = stretch.scene;
    entry.student = student_of(scene);
    entry.title = scene.single(scene::Kind::scene)[key::name].text();
    for (const std::string& text : constant_paths(scene))
        if (const Result<scene::Path> path = parse_path(scene, text))
            entry.constants.emplace_back(study::with_unit(text, path->unit()), value_at(scene, *path));
    for (const auto& [time, what] : alterations(recording))
        if (time > recording.start_time() + 0.5 / scene.rate() && entry.changes.size() < 1000)
            entry.changes += fmt::format("{}{:.2f} s: {}", entry.changes.empty() ? "" : "; ", time, what);
    if (!recording.warning().empty()) entry.note(recording.warning());
    if (const Status same = request.original ? compare(*request.original, scene) : Status(); !same)
        entry.note(same.error().cause);
    return measure(request, recording, stretch, entry);
}

Task<> fill(const ClassRequest& request, std::string file, Entry& entry) {
    const Result<Recording> recording = Recording::open(file);
    if (const Status described = recording ? describe(request, *recording, entry) : recording.error(); !described)
        entry.note(described.error().cause);
    if (!recording || !recording->repeatable()) co_return {};
    Progress own;
    const auto difference = co_await recording::verify(*recording, {}, own);
    entry.verifies = difference && !*difference;
    if (!entry.verifies)
        entry.note(difference ? fmt::format("at {:.3f} s, {}", (*difference)->time, (*difference)->what)
                              : difference.error().cause);
    co_return {};
}

std::string to_csv(const ClassRequest& request, const std::vector<Entry>& entries) {
    std::array<std::vector<std::string>, 2> headings;
    for (const Entry& entry : entries) {
        for (const auto& [heading, value] : entry.constants) study::add_new(headings[0], {heading});
        for (const auto& [heading, value] : entry.measures) study::add_new(headings[1], {heading});
    }
    formats::CsvWriter csv;
    for (const std::vector<std::string>& part :
         {{"file", "student", "scene"}, headings[0], headings[1], {"changes", "verifies", "error"}})
        for (const std::string& heading : part) csv.text(heading);
    csv.end_row();
    for (std::size_t i = 0; i < entries.size(); ++i) {
        const Entry& entry = entries[i];
        for (const std::string& text : {file_name_of(request.files[i]), entry.student, entry.title}) csv.text(text);
        for (std::size_t part = 0; part < 2; ++part) {
            const Cells& cells = part == 0 ? entry.constants : entry.measures;
            for (const std::string& heading : headings[part]) {
                const auto cell = std::ranges::find(cells, heading, &Cells::value_type::first);
                const scene::Value value = cell != cells.end() ? cell->second : scene::Value();
                value.is_number() ? csv.number(value.number())
                                  : csv.text(value.empty() ? "" : study::value_text(value));
            }
        }
        for (const std::string& text : {entry.changes, std::string(entry.verifies ? "yes" : "no"), entry.error})
            csv.text(text);
        csv.end_row();
    }
    return csv.take();
}

}  // namespace

Task<ClassTable> class_table(ClassRequest request, Progress& progress, int threads) {
    std::vector<Entry> entries(request.files.size());
    const auto fill_row = [&](std::size_t i) -> Task<> {
        co_await fill(request, request.files[i], entries[i]);
        progress += 1 / static_cast<double>(entries.size());
        co_return {};
    };
    co_await for_each_index(entries.size(), threads, fill_row);
    const auto sound =
        std::ranges::count_if(entries, [](const Entry& entry) { return entry.verifies && entry.error.empty(); });
    co_return ClassTable{to_csv(request, entries), static_cast<std::size_t>(sound)};
}

}  // namespace wobble::lab
