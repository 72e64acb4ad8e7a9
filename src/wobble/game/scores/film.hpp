#pragma once

#include <wobble/game/moment.hpp>
#include <wobble/game/scores/table.hpp>

namespace wobble::game {

inline constexpr std::size_t largest_film = 256 << 10;  // bytes

// A run's pictures, which need neither its solver nor its arena. It keeps 15 a second, or fewer if they would not fit.
class Film {
public:
    // Is shown a run at its start and after each step.
    void take(const Chase& chase);

    std::string encoded() const;
    static Result<Film> decode(std::string_view bytes);

    Stage stage() const;
    std::size_t size() const { return stills_.size(); }
    Moment at(std::size_t index) const;
    double time_at(std::size_t index) const;  // s

private:
    using Numbers = std::vector<std::int32_t>;

    void thin();

    Numbers stage_;
    std::vector<Numbers> stills_;
    std::size_t numbers_ = 0;     // in all the stills
    double interval_ = 1.0 / 15;  // s
    std::vector<Event> events_;   // since the last still
};

// As add_score(), on the entry's own board. If it places its film is kept, and those of runs that no longer do are
// removed. A film that cannot be written loses nothing else.
Result<std::size_t> add_run(const Entry& entry, const Film& film);
Result<Film> load_film(const Entry& entry);

}  // namespace wobble::game
