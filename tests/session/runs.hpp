#pragma once

#include <scene/scenes.hpp>
#include <wobble/scene/quantities.hpp>
#include <wobble/session/session.hpp>

namespace wobble::session {

inline void must(const Status& status) {
    if (!status) throw std::runtime_error(status.error().message());
}

// Of a Session or a History.
template <class Run>
void advance(Run& run, int frames) {
    for (int i = 0; i < frames; ++i) must(run.step());
}

inline Status edit(Session& session, const scene::SceneEdit& what) {
    const Result<scene::Change> change = apply_edit(session.scene(), what);
    return change ? session.apply(std::make_shared<const scene::Change>(*change)) : change.error();
}

inline double measure(const Session& session, std::string_view quantity) {
    Result<scene::Probe> probe = scene::Probe::parse(session.scene(), quantity);
    if (!probe) throw std::runtime_error(probe.error().message());
    return (*probe)(session.frame());
}

inline std::uint64_t hash_of(const Session& session) { return scene::state_hash(session.frame()); }

}  // namespace wobble::session
