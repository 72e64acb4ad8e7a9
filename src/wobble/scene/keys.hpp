#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace wobble::scene {

struct KeyName {
    std::string_view text;  // dotted inside an inline table: "walls.bottom"
};

// Every key of a scene file. parameter_table.cpp says what each means.
namespace key {
// clang-format off
inline constexpr KeyName
    about{"about"}, anchors{"anchors"}, angle{"angle"}, angular_damping{"angular_damping"},
    angular_stiffness{"angular_stiffness"}, area_guard{"area_guard"}, assembly{"assembly"}, at{"at"}, axis{"axis"},
    between{"between"}, bounce{"bounce"}, break_force{"break_force"}, break_strain{"break_strain"},
    break_torque{"break_torque"}, breeds{"breeds"}, bulk{"bulk"}, central_at{"central.at"},
    central_body{"central.body"}, central_core{"central.core"}, central_exponent{"central.exponent"},
    central_strength{"central.strength"}, chaser_force{"chaser_force"}, chasers{"chasers"},
    class_hidden{"class.hidden"}, class_locked{"class.locked"}, class_noise{"class.noise"}, class_noisy{"class.noisy"},
    class_spread{"class.spread"}, class_student{"class.student"}, class_unknowns{"class.unknowns"},
    collides{"collides"}, color{"color"}, crouch_time{"crouch_time"}, cut{"cut"}, damping{"damping"},
    daze_time{"daze_time"}, density{"density"}, drag{"drag"}, drive_amplitude{"drive.amplitude"},
    drive_frequency{"drive.frequency"}, drive_phase{"drive.phase"}, drive_points{"drive.points"},
    dry_friction{"dry_friction"}, ends{"ends"}, every{"every"}, finish{"finish"}, firmness{"firmness"}, flag{"flag"},
    floor{"floor"}, follow{"follow"}, force{"force"}, friction{"friction"}, from{"from"}, glue{"glue"}, grab{"grab"},
    gravity{"gravity"}, grid{"grid"}, grounded{"grounded"}, group{"group"}, growth_time{"growth_time"},
    hazards{"hazards"}, height{"height"}, hub{"hub"}, hunt_medals{"hunt_medals"}, inertia{"inertia"}, joints{"joints"},
    key{"key"}, kick{"kick"}, kind{"kind"}, law{"law"}, length{"length"}, length_guard{"length_guard"},
    limits{"limits"}, loop{"loop"}, lunge_range{"lunge_range"}, lunge_speed{"lunge_speed"}, mass{"mass"},
    masses{"masses"}, material{"material"}, max_length_ratio{"max_length_ratio"}, max_spin{"max_spin"},
    mean_bounce{"mean_bounce"}, medals{"medals"}, merge{"merge"}, min_length_ratio{"min_length_ratio"},
    motor_force{"motor.force"}, motor_speed{"motor.speed"}, motor_torque{"motor.torque"}, name{"name"}, on{"on"},
    once{"once"}, outline{"outline"}, over{"over"}, path{"path"}, pinned{"pinned"}, pinned_within{"pinned.within"},
    player{"player"}, player_force{"player_force"}, points{"points"}, poisson{"poisson"}, probes{"probes"},
    push{"push"}, quadratic_drag{"quadratic_drag"}, radius{"radius"}, rate{"rate"}, ratio{"ratio"}, rejoin{"rejoin"},
    release{"release"}, remove{"remove"}, repeat_count{"repeat.count"}, repeat_step{"repeat.step"}, rest{"rest"},
    rest_length_ratio{"rest_length_ratio"}, rest_time{"rest_time"}, rows{"rows"}, segments{"segments"}, set{"set"},
    settle{"settle"}, shape{"shape"}, shape_stiffness{"shape_stiffness"}, shear{"shear"}, show{"show"}, size{"size"},
    slack{"slack"}, sleep{"sleep"}, sliders{"sliders"}, spacing{"spacing"}, spin{"spin"}, split{"split"},
    starts{"starts"}, static_friction{"static_friction"}, stiffness{"stiffness"}, substeps{"substeps"},
    swarm_interval{"swarm_interval"}, swarm_size{"swarm_size"}, teeth{"teeth"}, tension{"tension"}, text{"text"},
    thickness{"thickness"}, time{"time"}, to{"to"}, torque{"torque"}, touch{"touch"}, units{"units"}, value{"value"},
    velocity{"velocity"}, volume_density{"volume_density"}, walls_bottom{"walls.bottom"}, walls_left{"walls.left"},
    walls_right{"walls.right"}, walls_top{"walls.top"}, when{"when"}, width{"width"}, yield_strain{"yield_strain"},
    young{"young"};
// clang-format on
}  // namespace key

// One of those, known by its address, so that a mistyped key does not compile and no text is compared.
class Key {
public:
    constexpr Key(const KeyName& name = key::name) : name_(&name) {}
    // None for a key that no table has.
    static std::optional<Key> parse(std::string_view text);
    // The keys of [constants] are the user's own. None unless a formula could use this as a name.
    static std::optional<Key> of_constant(std::string_view text);
    std::string text() const { return (added_ ? "add." : "") + std::string(name_->text); }

    // An event or a control holds the keys of the body that it adds, such as `add.shape`.
    bool is_added() const { return added_; }
    constexpr Key added(bool is = true) const {
        Key other = *this;
        other.added_ = is;
        return other;
    }

    const KeyName* name() const { return name_; }
    friend bool operator==(Key a, Key b) { return a.name_ == b.name_ && a.added_ == b.added_; }
    template <class... Names>
    bool is_any(const Names&... names) const {
        return ((*this == names) || ...);
    }

private:
    const KeyName* name_;
    bool added_ = false;
};

namespace key {
inline constexpr Key add_name = Key(name).added(), add_shape = Key(shape).added();
}  // namespace key

}  // namespace wobble::scene

namespace wobble {
namespace key = scene::key;
}
