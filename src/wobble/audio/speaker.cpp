#include <wobble/audio/speaker.hpp>

#include <al.h>
#include <alc.h>

#include <algorithm>
#include <array>
#include <cmath>

#include <wobble/platform/process.hpp>

namespace wobble::audio {

struct Speaker::Device {
    std::unique_ptr<ALCdevice, decltype(&alcCloseDevice)> card{alcOpenDevice(nullptr), alcCloseDevice};
    ALCcontext* context = card ? alcCreateContext(card.get(), nullptr) : nullptr;
    std::array<ALuint, sound_count> buffers{};
    std::array<ALuint, 48> sources{};
    std::size_t played = 0;
};

Speaker::Speaker() {
    const QuietStderr quiet;  // ALSA reports each card that it fails to find
    auto device = std::make_unique<Device>();
    if (!device->context) return;
    alcMakeContextCurrent(device->context);
    alGenSources(device->sources.size(), device->sources.data());
    alGenBuffers(sound_count, device->buffers.data());
    for (int i = 0; i < sound_count; ++i) {
        const auto samples = synthesise(static_cast<Sound>(i));
        alBufferData(device->buffers[i], AL_FORMAT_MONO16, samples.data(),
                     static_cast<ALsizei>(samples.size() * sizeof samples[0]), sample_rate);
    }
    device_ = std::move(device);
}

Speaker::~Speaker() {
    if (!device_) return;
    alDeleteSources(device_->sources.size(), device_->sources.data());
    alDeleteBuffers(sound_count, device_->buffers.data());
    alcMakeContextCurrent(nullptr);
    alcDestroyContext(device_->context);
}

void Speaker::set_volume(double volume, double music) {
    // Squared, since the ear hears ratios.
    if (device_) alListenerf(AL_GAIN, static_cast<float>(volume * volume));
    music_gain_ = music * music;
}

void Speaker::play(Sound sound, Playback playback) {
    if (!device_) return;
    const ALuint source = device_->sources[device_->played++ % device_->sources.size()];  // the oldest
    const auto across = static_cast<float>(0.6 * std::clamp(playback.pan, -1.0, 1.0));
    alSourceStop(source);
    alSourcei(source, AL_BUFFER, static_cast<ALint>(device_->buffers[static_cast<int>(sound)]));
    alSourcef(source, AL_GAIN, static_cast<float>(playback.gain * (playback.is_music ? music_gain_ : 1)));
    alSourcef(source, AL_PITCH, static_cast<float>(playback.pitch));
    alSource3f(source, AL_POSITION, across, 0, -std::sqrt(1 - across * across));
    alSourcePlay(source);
}

}  // namespace wobble::audio
