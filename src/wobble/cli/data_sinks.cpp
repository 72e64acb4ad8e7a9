#include <wobble/cli/sinks.hpp>
#include <wobble/formats/state_json.hpp>
#include <wobble/formats/table_writer.hpp>
#include <wobble/lab/traces.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/recording/recorder.hpp>

namespace wobble::cli {
namespace {

class CsvSink final : public Sink {
public:
    CsvSink(AtomicFile file, const SinkSetup& setup)
        : file_(std::move(file)), probes_(setup.probes), origin_(setup.options.origin) {
        csv_.text("time (s)");
        for (const scene::Probe& probe : probes_) csv_.text(probe.label());
        csv_.end_row();
    }

    Status write(const scene::Frame& frame, double share) override {
        row_.swap(row_before_);
        row_.assign(1, lab::since(origin_, frame.time));
        for (scene::Probe& probe : probes_) row_.push_back(probe(frame));
        for (std::size_t i = 0; i < row_.size(); ++i)
            csv_.number(share < 1 && !row_before_.empty() ? std::lerp(row_before_[i], row_[i], share) : row_[i]);
        csv_.end_row();
        return file_.write(csv_.take());
    }
    Status finish(const scene::Frame&) override { return file_.commit(); }

private:
    AtomicFile file_;
    std::vector<scene::Probe> probes_;
    double origin_;
    std::vector<double> row_, row_before_;
    formats::CsvWriter csv_;
};

class StateSink final : public Sink {
public:
    StateSink(AtomicFile file, const SinkSetup& setup)
        : file_(std::move(file)), json_(setup.scene), every_(setup.options.state_every) {}

    bool wants(std::int64_t frame) const override { return every_ > 0 && frame % every_ == 0; }
    Status write(const scene::Frame& frame, double) override { return file_.write(json_.line(frame)); }
    Status finish(const scene::Frame& last) override {
        if (!wants(last.frame)) TRY(write(last, 1));
        return file_.commit();
    }

private:
    AtomicFile file_;
    formats::StateJson json_;
    int every_;
};

class RecordSink final : public Sink {
public:
    RecordSink(std::unique_ptr<recording::Recorder> recorder, const SinkSetup& setup)
        : recorder_(std::move(recorder)), commands_(setup.commands) {}

    Status write(const scene::Frame& frame, double) override { return recorder_->write(frame, commands_); }
    Status finish(const scene::Frame&) override { return recorder_->finish(); }

private:
    std::unique_ptr<recording::Recorder> recorder_;
    const std::vector<scene::TimedCommand>& commands_;
};

}  // namespace

MadeSink csv_sink(const SinkSetup& setup) {
    return {std::make_unique<CsvSink>(TRY(AtomicFile::create(setup.options.csv)), setup)};
}

MadeSink state_sink(const SinkSetup& setup) {
    return {std::make_unique<StateSink>(TRY(AtomicFile::create(setup.options.state)), setup)};
}

MadeSink record_sink(const SinkSetup& setup) {
    auto recorder = TRY(recording::Recorder::create(setup.options.record, setup.scene));
    return {std::make_unique<RecordSink>(std::move(recorder), setup)};
}

}  // namespace wobble::cli
