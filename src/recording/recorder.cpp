#include <wobble/recording/recorder.hpp>

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <thread>

#include <wobble/formats/scene_file.hpp>
#include <wobble/physics/world.hpp>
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

    bool full() const {
        if (count == 0) return false;
        const double spanned = frames[count - 1].time - frames[0].time;
        return count * (frames[0].positions.size() + 1) >= batch_points ||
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
    explicit Parts(ChunkWriter chunks) : writer(std::move(chunks)), thread([this] { work(); }) {}
    ~Parts() { stop(); }

    void work() {
        Batch taken;
        for (bool last = false; !last;) {
            {
                std::unique_lock lock(mutex);
                changed.wait_for(lock, std::chrono::duration<double>(batch_seconds),
                                 [&] { return filling.full() || stopping; });
                std::swap(taken, filling);
                last = stopping;
            }
            changed.notify_all();
            if (Status written = writer.write(taken); !written) {
                const std::scoped_lock lock(mutex);
                status = std::move(written);
                changed.notify_all();
                return;
            }
            taken.count = 0;
            taken.commands.clear();
        }
    }

    void stop() {
        if (const std::scoped_lock lock(mutex); std::exchange(stopping, true)) return;
        changed.notify_all();
        thread.join();
    }

    BatchWriter writer;
    std::mutex mutex;  // over the next three
    Batch filling;
    Status status;
    bool stopping = false;
    std::condition_variable changed;
    std::thread thread;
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
    std::unique_lock lock(parts_->mutex);
    Batch& batch = parts_->filling;
    parts_->changed.wait(lock, [&] { return !batch.full() || !parts_->status; });
    if (!parts_->status) return parts_->status;
    if (batch.count == batch.frames.size()) batch.frames.emplace_back();
    batch.frames[batch.count++] = frame;
    if (batch.full()) {
        lock.unlock();
        parts_->changed.notify_all();
    }
    return {};
}

Status Recorder::write(const scene::TimedCommand& command) {
    const std::scoped_lock lock(parts_->mutex);
    if (parts_->status) parts_->filling.commands.push_back(command);
    return parts_->status;
}

Status Recorder::finish() {
    parts_->stop();
    return parts_->status ? parts_->writer.end() : parts_->status;
}

}  // namespace wobble::recording
