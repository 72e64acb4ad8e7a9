#include <wobble/recording/recorder.hpp>

#include <chrono>

#include <wobble/formats/scene_file.hpp>
#include <wobble/physics/world.hpp>
#include <wobble/platform/job.hpp>
#include <wobble/recording/chunk.hpp>
#include <wobble/recording/codec.hpp>

namespace wobble::recording {
namespace {

// One batch is being filled while another is being written, so a kill loses two at most.
constexpr double batch_seconds = 0.5;         // by the simulation's clock or the real one, whichever is first
constexpr std::size_t batch_points = 30'000;  // summed over its frames: a seek decodes a whole chunk

struct Batch {
    std::vector<scene::Frame> frames;  // those past `count` only lend their memory
    std::size_t count = 0;
    std::vector<scene::TimedCommand> commands;

    std::size_t points() const { return count == 0 ? 0 : count * (frames[0].positions.size() + 1); }
    bool full() const {
        if (count == 0) return false;
        const double spanned = frames[count - 1].time - frames[0].time;
        return points() >= batch_points ||
               (count > 1 &&
                spanned * static_cast<double>(count) / static_cast<double>(count - 1) > batch_seconds - 1e-6);
    }
};

class BatchWriter {
public:
    explicit BatchWriter(ChunkWriter chunks) : chunks_(std::move(chunks)) {}

    // Commands go first, so that whatever frames a cut-off file has can be simulated again.
    Status write(const Batch& batch) {
        if (!batch.commands.empty()) {
            const ChunkHeader header{ChunkKind::commands, static_cast<std::uint32_t>(batch.commands.size())};
            if (Status written = chunks_.write(header, encode_commands(batch.commands)); !written) return written;
        }
        for (std::span frames(batch.frames.data(), batch.count); !frames.empty();) {
            std::size_t alike = 1;
            while (alike < frames.size() && frames[alike].topology == frames[0].topology &&
                   frames[alike].labels == frames[0].labels)
                ++alike;
            if (Status written = write_alike(frames.first(alike)); !written) return written;
            frames = frames.subspan(alike);
        }
        return {};
    }

    Status end() { return chunks_.write({ChunkKind::end}, {}); }

private:
    Status write_alike(std::span<const scene::Frame> frames) {
        const scene::Frame& first = frames.front();
        if (std::exchange(topology_, first.topology) != first.topology)
            if (Status written = chunks_.write({ChunkKind::topology}, encode_topology(*topology_)); !written)
                return written;
        if (std::exchange(labels_, first.labels) != first.labels)
            if (Status written = chunks_.write({ChunkKind::labels}, encode_labels(*labels_)); !written) return written;
        return chunks_.write({ChunkKind::frames, static_cast<std::uint32_t>(frames.size()), first.time},
                             encoder_.encode(frames));
    }

    ChunkWriter chunks_;
    FrameEncoder encoder_;
    std::shared_ptr<const physics::Topology> topology_;
    std::shared_ptr<const scene::Labels> labels_;
};

}  // namespace

struct Recorder::Parts {
    explicit Parts(ChunkWriter chunks) : writer(std::move(chunks)) {}
    ~Parts() { static_cast<void>(flush()); }

    Task<Status> write_taken() { co_return writer.write(taken); }

    const Status& wait() {
        if (std::optional<Status> written = writing.finish()) status = *std::move(written);
        return status;
    }

    void hand_over() {
        constexpr std::size_t few_points = 3000;  // are written sooner than a thread starts
        if (!wait()) return;
        std::swap(taken, filling);
        filling.count = 0;
        filling.commands.clear();
        began = Clock::now();
        if (taken.points() < few_points)
            status = writer.write(taken);
        else
            writing.start(write_taken());
    }

    const Status& flush() {
        hand_over();
        return wait();
    }

    BatchWriter writer;
    Batch filling, taken;
    Clock::time_point began = Clock::now();  // to fill
    Status status;
    Job<Status> writing;  // last, so that the rest outlives it
};

Recorder::Recorder(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}
Recorder::Recorder(Recorder&& other) noexcept = default;
Recorder& Recorder::operator=(Recorder&& other) noexcept = default;
Recorder::~Recorder() = default;

Result<Recorder> Recorder::create(const std::string& path, const scene::Scene& scene) {
    Result<ChunkWriter> chunks = ChunkWriter::create(path);
    if (!chunks) return chunks.error();
    if (Status written = chunks->write({ChunkKind::scene, physics::solver_version}, formats::write_toml(scene));
        !written)
        return written.error();
    return Recorder(std::make_unique<Parts>(std::move(*chunks)));
}

Status Recorder::write(const scene::Frame& frame) {
    Parts& p = *parts_;
    if (std::optional<Status> written = p.writing.poll()) p.status = *std::move(written);
    if (!p.status) return p.status;
    Batch& batch = p.filling;
    if (batch.count == batch.frames.size()) batch.frames.emplace_back();
    batch.frames[batch.count++] = frame;
    if (batch.full() || Clock::now() - p.began > std::chrono::duration<double>(batch_seconds)) p.hand_over();
    return p.status;
}

Status Recorder::write(const scene::TimedCommand& command) {
    if (parts_->status) parts_->filling.commands.push_back(command);
    return parts_->status;
}

Status Recorder::flush() { return parts_->flush(); }

Status Recorder::finish() { return flush() ? parts_->writer.end() : parts_->status; }

}  // namespace wobble::recording
