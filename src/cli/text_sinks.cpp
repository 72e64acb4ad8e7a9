#include <fmt/format.h>

#include <wobble/base/files.hpp>
#include <wobble/cli/sinks.hpp>
#include <wobble/formats/state_json.hpp>

namespace wobble::cli {
namespace {

// A spreadsheet must take a user's name as text, never as a formula.
std::string csv_cell(std::string text) {
    if (text.find_first_of("=+-@\t\r") == 0) text.insert(0, "'");
    if (text.find_first_of(",\"\r\n") == std::string::npos) return text;
    std::string quoted = "\"";
    for (const char c : text) quoted.append(c == '"' ? 2 : 1, c);
    return quoted + '"';
}

class CsvSink final : public Sink {
public:
    explicit CsvSink(AtomicFile file) : file_(std::move(file)) {}

    Status write(const scene::Frame&, std::span<const double> row) override {
        line_.clear();
        for (const double value : row) {
            if (!std::isnan(value)) fmt::format_to(fmt::appender(line_), "{}", value + 0.0);  // never "-0"
            line_.push_back(',');
        }
        line_[line_.size() - 1] = '\n';
        return file_.write({line_.data(), line_.size()});
    }
    Status finish(const scene::Frame&) override { return file_.commit(); }

private:
    AtomicFile file_;
    fmt::memory_buffer line_;
};

class StateSink final : public Sink {
public:
    StateSink(AtomicFile file, int every) : file_(std::move(file)), every_(every) {}

    bool wants(std::int64_t frame) const override { return every_ > 0 && frame % every_ == 0; }
    Status write(const scene::Frame& frame, std::span<const double>) override {
        return file_.write(formats::state_json(frame));
    }
    Status finish(const scene::Frame& last) override {
        if (!wants(last.frame))
            if (Status written = write(last, {}); !written) return written;
        return file_.commit();
    }

private:
    AtomicFile file_;
    int every_;
};

}  // namespace

MadeSink csv_sink(const SinkSetup& setup) {
    Result<AtomicFile> file = AtomicFile::create(setup.options.csv);
    if (!file) return file.error();
    std::string header = "time (s)";
    for (const scene::Probe& probe : setup.probes) header += "," + csv_cell(probe.label());
    if (Status written = file->write(header + "\n"); !written) return written.error();
    return {std::make_unique<CsvSink>(*std::move(file))};
}

MadeSink state_sink(const SinkSetup& setup) {
    Result<AtomicFile> file = AtomicFile::create(setup.options.state);
    if (!file) return file.error();
    return {std::make_unique<StateSink>(*std::move(file), setup.options.state_every)};
}

}  // namespace wobble::cli
