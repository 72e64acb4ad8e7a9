#include <wobble/recording/recorder.hpp>

#include <wobble/formats/scene_file.hpp>
#include <wobble/physics/world.hpp>
#include <wobble/scene/tuning.hpp>

namespace wobble::recording {
namespace {

// One batch is being filled while another is being written, so a kill loses two at most.
constexpr double batch_seconds = 0.5;         // by the simulation's clock or the real one, whichever is first
constexpr std::size_t batch_points = 30'000;  // summed over its frames: a seek decodes a whole chunk

}  // namespace

bool Recorder::Batch::full() const {
    const double spanned = frames[count - 1].time - frames[0].time, many = static_cast<double>(count);
    return points() >= batch_points || (count > 1 && spanned * many / (many - 1) > batch_seconds - 1e-6);
}

Result<std::unique_ptr<Recorder>> Recorder::create(const std::string& path, const scene::Scene& scene,
                                                   Replace replace) {
    ChunkWriter chunks = TRY(ChunkWriter::create(path, replace));
    TRY(chunks.write({ChunkKind::scene, physics::solver_version}, formats::write_toml(scene)));
    return std::unique_ptr<Recorder>(new Recorder(std::move(chunks)));
}

Status Recorder::write(const scene::Frame& frame, std::span<const scene::TimedCommand> commands) {
    if (std::optional<Status> written = writing_.poll()) status_ = *std::move(written);
    if (!status_) return status_;
    std::ranges::copy(between(commands, std::exchange(last_frame_, frame.frame), frame.frame),
                      std::back_inserter(filling_.commands));
    if (filling_.count == filling_.frames.size()) filling_.frames.emplace_back();
    filling_.frames[filling_.count++] = frame;
    if (filling_.full() || Clock::now() - began_ > std::chrono::duration<double>(batch_seconds)) hand_over();
    return status_;
}

Status Recorder::flush() {
    hand_over();
    return wait();
}

const Status& Recorder::wait() {
    if (std::optional<Status> written = writing_.finish()) status_ = *std::move(written);
    return status_;
}

void Recorder::hand_over() {
    constexpr std::size_t few_points = 3000;  // are written sooner than a thread starts
    if (!wait()) return;
    std::swap(taken_, filling_);
    filling_.count = 0;
    filling_.commands.clear();
    began_ = Clock::now();
    if (taken_.points() < few_points)
        status_ = write_taken().finish();
    else
        writing_.start(write_taken());
}

// Commands go first, so that whatever frames a cut-off file has can be simulated again.
Task<Status> Recorder::write_taken() {
    const ChunkHeader header{ChunkKind::commands, static_cast<std::uint32_t>(taken_.commands.size())};
    Status written = header.count > 0 ? chunks_.write(header, encode_commands(taken_.commands)) : Status();
    for (std::span frames(taken_.frames.data(), taken_.count); written && !frames.empty();) {
        std::size_t alike = 1;
        while (alike < frames.size() && frames[alike].topology == frames[0].topology &&
               frames[alike].labels == frames[0].labels && frames[alike].tuning == frames[0].tuning)
            ++alike;
        written = write_alike(frames.first(alike));
        frames = frames.subspan(alike);
    }
    co_return written;
}

Status Recorder::write_alike(std::span<const scene::Frame> frames) {
    const scene::Frame& first = frames.front();
    if (std::exchange(topology_, first.topology) != first.topology)
        TRY(chunks_.write({ChunkKind::topology}, encode_topology(*topology_)));
    if (std::exchange(labels_, first.labels) != first.labels)
        TRY(chunks_.write({ChunkKind::labels}, encode_labels(*labels_)));
    if (std::exchange(tuning_, first.tuning) != first.tuning && tuning_ && tuning_->changed.size() > 0)
        TRY(chunks_.write({ChunkKind::tuning}, encode_tuning(tuning_->changed)));
    return chunks_.write({ChunkKind::frames, static_cast<std::uint32_t>(frames.size()), first.time},
                         encoder_.encode(frames));
}

}  // namespace wobble::recording
