#include <wobble/physics/island/sleep_timer.hpp>

#include <utility>

#include <wobble/physics/model/couplings.hpp>
#include <wobble/physics/model/disjoint_sets.hpp>

namespace wobble::physics {
namespace {

constexpr double watched_seconds = 0.5;
constexpr int frames_between_looks = 3;

// An overlap is given this many spells to open. Friction can wedge one shut for good.
constexpr int most_mending_spells = 8;

// An island is still if its bodies stray, in rms, less than this many feature sizes for each body in it, up to a limit.
// So a lone block that slides slowly slides on, while a great pile, in which something always creeps, comes to rest.
constexpr double stillness_per_body = 1e-4, most_allowance = 0.01;
constexpr double exact_share = 0.01, no_movement = 1e-8;
// In those allowances: how far any one body may stray, and how far the island may go as a whole.
constexpr double worst_stray = 10, whole_drift = 0.25;

// The feature size of a plate or a blob is that of its mesh or its segments, which are to change only the accuracy.
double size_of(const Body& body) {
    if (body.is_plate()) return body.reach;
    return body.can_cross ? std::max(body.feature_size, std::sqrt(std::abs(body.rest_area))) : body.feature_size;
}

// What only hangs or floats may be swinging too little to see, and must go on.
bool all_rests_on_contacts(const Model& model, const System& system) {
    const Members& members = system.members;
    DisjointSets assemblies(members.size());
    for (const int link : members.links())
        join_bodies(model, model.links[link], [&](int a, int b) { assemblies.join(members.find(a), members.find(b)); });
    std::vector<bool> supported(members.size());
    const ContactCache contacts = system.contacts.unpacked(members, system.relaxation);
    for (const Pair& pair : contacts.pairs) {
        const auto presses = [](const Contact& contact) { return contact.cached.pressed != Vec2f{}; };
        if (pair.id.kind == PairId::Kind::self || std::ranges::none_of(contacts.of(pair), presses)) continue;
        supported[assemblies.find(static_cast<int>(pair.a))] = true;
        if (pair.id.kind == PairId::Kind::body) supported[assemblies.find(static_cast<int>(pair.b))] = true;
    }
    for (int i = 0; i < std::ssize(members.all()); ++i) {
        const Body& body = model.bodies[members[i].body];
        if (body.driven || (!supported[assemblies.find(i)] && !body.immobile())) return false;
    }
    const auto is_driven = [&](int link) {
        const JointProperties& own = model.links[link].properties;
        return own.drive.amplitude != 0 || (own.freedom.motor && own.freedom.motor->speed != 0);
    };
    return !system.forces.laws().reads_time() && std::ranges::none_of(members.links(), is_driven);
}

}  // namespace

bool SleepTimer::tick(const Model& model, const System& system, bool is_mending) {
    const Members& members = system.members;
    const bool is_due = !marks_.empty() && ++frames_ >= watched_seconds * model.settings.rate;
    for (std::size_t i = 0; (is_due || frames_ % frames_between_looks == 0) && i < marks_.size(); ++i) {
        const Body& body = model.bodies[members[i].body];
        Mark& mark = marks_[i];
        const double strayed = std::max({length_squared(body.motion.box.low - mark.box.low),
                                         length_squared(body.motion.box.high - mark.box.high),
                                         length_squared(body.motion.turn - mark.turn) * body.reach * body.reach});
        mark.strayed = std::max(mark.strayed, strayed / (size_of(body) * size_of(body)));
    }
    if (!is_due && !marks_.empty()) return false;
    bool rests = false;
    if (is_due) {
        const double moved = movement(model, members), before = std::exchange(last_movement_, moved);
        const double allowance = std::min(stillness_per_body * static_cast<double>(members.size()), most_allowance);
        // What is solved exactly does not creep, so a slight motion is real, and may be the start of a fall or a swing.
        const double exact_allowance = exact_share * allowance * (system.plates.empty() ? 1 : element_tolerance);
        const bool is_still = system.relaxation.node_count() > 0
                                  ? moved < allowance
                                  : moved < exact_allowance && (moved < before || moved < no_movement);
        rests = is_still && !system.joints.holds() && all_rests_on_contacts(model, system);
    }
    frames_ = 0;
    marks_.clear();
    for (const Member& member : members.all())
        marks_.push_back({model.bodies[member.body].motion.box, model.bodies[member.body].motion.turn});
    still_spells_ = rests ? still_spells_ + 1 : 0;
    return rests && (!is_mending || still_spells_ > most_mending_spells);
}

double SleepTimer::movement(const Model& model, const Members& members) const {
    double squares = 0, worst = 0;
    Vec2d drift;
    for (std::size_t i = 0; i < marks_.size(); ++i) {
        const Body& body = model.bodies[members[i].body];
        squares += marks_[i].strayed;
        worst = std::max(worst, marks_[i].strayed);
        drift += (body.motion.box.centre() - marks_[i].box.centre()) / size_of(body);
    }
    const auto count = static_cast<double>(marks_.size());
    return std::max({std::sqrt(squares / count), std::sqrt(worst) / worst_stray, length(drift) / count / whole_drift});
}

}  // namespace wobble::physics
