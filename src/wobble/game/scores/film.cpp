// A film is a line that names its format, and then a Zstandard frame of whole numbers, each a zigzag varint. They make
// rows, each a count and then its differences from the row before. The first row is the stage, and the rest are stills.
#include <wobble/game/scores/film.hpp>

#include <xxhash.h>
#include <zstd.h>

#include <fmt/format.h>

#include <wobble/platform/files.hpp>

namespace wobble::game {
namespace {

using Numbers = std::vector<std::int32_t>;

constexpr std::string_view signature = "wobble film 1\n";
constexpr std::size_t most_numbers = 2'000'000;
constexpr std::int32_t largest = 1 << 29;
constexpr double place = 50, coarse = 2, fine = 100;  // steps in a unit

struct Writer {
    void whole(std::int64_t value) {
        numbers.push_back(static_cast<std::int32_t>(std::clamp<std::int64_t>(value, -largest, largest)));
    }
    void number(double value, double steps) { whole(std::abs(value) < largest ? std::llround(value * steps) : 0); }
    template <class T>
    void choice(T value, T /*last*/) {
        whole(static_cast<std::int64_t>(value));
    }
    template <class List>
    void count(List& list) {
        whole(std::ssize(list));
    }
    template <class T>
    bool has(std::optional<T>& value) {
        return whole(value.has_value()), value.has_value();
    }

    Numbers numbers;
};

// Whatever the numbers are, it gives values that can be drawn.
struct Reader {
    std::int32_t next() { return at < numbers.size() ? numbers[at++] : 0; }
    void number(double& value, double steps) { value = next() / steps; }
    template <class T>
    void choice(T& value, T last) {
        value = static_cast<T>(std::clamp<std::int64_t>(next(), 0, static_cast<std::int64_t>(last)));
    }
    template <class List>
    void count(List& list) {
        const auto wanted = static_cast<std::size_t>(std::max(next(), 0));
        list.resize(std::min(wanted, room));
        room -= list.size();
    }
    template <class T>
    bool has(std::optional<T>& value) {
        return next() != 0 && (value.emplace(), true);
    }

    const Numbers& numbers;
    std::size_t at = 0, room = numbers.size();
};

// One description serves both.
template <class Io>
struct Layout {
    void operator()(Vec2d& p, double steps = place) { io.number(p.x, steps), io.number(p.y, steps); }
    void operator()(std::optional<std::uint32_t>& color) {
        if (io.has(color)) io.choice(*color, 0xffffffU);
    }
    template <class T>
    void operator()(std::vector<T>& list) {
        io.count(list);
        for (T& each : list) (*this)(each);
    }
    void operator()(Mover& body) {
        io.choice(body.id, static_cast<physics::BodyId>(largest));
        (*this)(body.at), (*this)(body.velocity, coarse), (*this)(body.corners), (*this)(body.color);
        io.number(body.radius, place / 2);
        if (body.corners.empty()) body.corners = {body.at};
    }
    void operator()(Threat& chaser) {
        (*this)(chaser.body), (*this)(chaser.aim, place / 2);
        io.choice(chaser.mood, Mood::dazed), io.choice(chaser.breed, Breed::saw), io.choice(chaser.harmless, true);
        for (double* value : {&chaser.elapsed, &chaser.duration, &chaser.lunge_speed, &chaser.lunge_time})
            io.number(*value, 30);
        if (io.has(chaser.weak_spot)) (*this)(*chaser.weak_spot, coarse);
    }
    void operator()(Gem& gem) { (*this)(gem.at), io.number(gem.left, 15); }
    void operator()(Prop& prop) { io.choice(prop.kind, Prop::Kind::fluid), (*this)(prop.points), (*this)(prop.color); }
    void operator()(Event& event) {
        io.choice(event.kind, Event::Kind::finish), io.choice(event.breed, Breed::saw),
            io.choice(event.points, largest);
        (*this)(event.at), (*this)(event.direction), io.number(event.strength, fine);
        event.strength = std::clamp(event.strength, 0.0, 1.0);
    }
    // What changes in length most often comes last, so that the rest lines up from still to still.
    void operator()(Moment& moment) {
        Sight& sight = moment.sight;
        Standing& standing = sight.standing;
        io.number(sight.time, 600), io.number(standing.score, fine), io.number(standing.heat, 25);
        io.choice(standing.multiplier, 99), io.choice(standing.wave, largest),
            io.choice(sight.spring.phase, Spring::Phase::dashing);
        io.number(sight.spring.charge, 25), (*this)(sight.spring.aim);
        (*this)(sight.player), (*this)(moment.props), (*this)(sight.hazards), (*this)(sight.chasers),
            (*this)(sight.gems);
        if (io.has(standing.newcomer)) io.choice(*standing.newcomer, Breed::saw);
        if (io.has(sight.arrival)) (*this)(sight.arrival->at), io.number(sight.arrival->progress, 25);
        (*this)(moment.events);
    }
    void operator()(Stage& stage) {
        (*this)(stage.walls.low), (*this)(stage.walls.high), (*this)(stage.tint);
        io.choice(stage.mode, Mode::trial), io.number(stage.view_height, place), io.count(stage.floor);
        for (char& letter : stage.floor) io.choice(letter, 'z');
    }

    Io io;
};

template <class T>
Numbers written(T thing) {
    Layout<Writer> layout;
    layout(thing);
    return std::move(layout.io.numbers);
}

template <class T>
T read(const Numbers& numbers) {
    T thing;
    Layout<Reader>{{numbers}}(thing);
    return thing;
}

void put(std::int64_t value, std::string& bytes) {
    std::uint64_t bits = value < 0 ? 2 * static_cast<std::uint64_t>(-value) - 1 : 2 * static_cast<std::uint64_t>(value);
    for (; bits > 127; bits >>= 7) bytes += static_cast<char>(bits % 128 + 128);
    bytes += static_cast<char>(bits);
}

std::int64_t get(std::string_view& bytes) {
    std::int64_t bits = 0;
    for (int shift = 0; shift < 35 && !bytes.empty(); shift += 7) {
        const auto byte = static_cast<unsigned char>(bytes.front());
        bytes.remove_prefix(1);
        bits |= std::int64_t{byte % 128} << shift;
        if (byte < 128) break;
    }
    return bits % 2 != 0 ? -(bits + 1) / 2 : bits / 2;
}

// Stored films are found by this, so it must not change.
std::string film_file(Entry entry) {
    entry.name.clear();
    entry.date.clear();
    const std::string row = row_of(entry);
    return fmt::format("{}/films/{:016x}.film", user_folder(UserFolder::data), XXH64(row.data(), row.size(), 0));
}

}  // namespace

void Film::take(const Chase& chase) {
    if (stills_.empty()) stage_ = written(stage_of(chase));
    std::ranges::copy(chase.events(), std::back_inserter(events_));
    if (!stills_.empty() && !chase.over() &&
        chase.sight().time < time_at(size() - 1) + interval_ - chase.frame_time() / 2)
        return;
    Moment moment{chase.sight(), std::exchange(events_, {}), nullptr, props_of(chase.frame(), chase.sight())};
    Numbers still = written(moment);
    if (still.size() > most_numbers / 20) moment.props.clear(), moment.sight.hazards.clear(), still = written(moment);
    numbers_ += stills_.emplace_back(std::move(still)).size();
    if (numbers_ > most_numbers) thin();
}

// The first and the last stay.
void Film::thin() {
    std::vector<Numbers> kept;
    numbers_ = 0;
    for (std::size_t i = 0; i < size(); ++i)
        if (i % 2 == 0 || i + 1 == size()) numbers_ += kept.emplace_back(std::move(stills_[i])).size();
    stills_ = std::move(kept);
    interval_ *= 2;
}

std::string Film::encoded() const {
    std::string plain;
    for (std::size_t row = 0; row <= size(); ++row) {
        const Numbers &now = row == 0 ? stage_ : stills_[row - 1], &before = row < 2 ? stage_ : stills_[row - 2];
        put(std::ssize(now), plain);
        for (std::size_t i = 0; i < now.size(); ++i)
            put(std::int64_t{now[i]} - (row > 0 && i < before.size() ? before[i] : 0), plain);
    }
    std::string packed(ZSTD_compressBound(plain.size()), '\0');
    packed.resize(ZSTD_compress(packed.data(), packed.size(), plain.data(), plain.size(), 9));
    if (signature.size() + packed.size() <= largest_film || size() <= 2) return std::string(signature) + packed;
    Film thinner = *this;
    thinner.thin();
    return thinner.encoded();
}

Result<Film> Film::decode(std::string_view bytes) {
    const Error damaged{"this film is damaged, or is in the format of a newer Wobble"};
    if (!bytes.starts_with(signature)) return damaged;
    bytes.remove_prefix(signature.size());
    const unsigned long long length = ZSTD_getFrameContentSize(bytes.data(), bytes.size());
    if (length > 6 * most_numbers) return damaged;
    std::string plain(static_cast<std::size_t>(length), '\0');
    if (ZSTD_decompress(plain.data(), plain.size(), bytes.data(), bytes.size()) != length) return damaged;
    Film film;
    Numbers row;
    for (std::string_view rest = plain; !rest.empty();) {
        const std::int64_t count = get(rest);
        if (count < 8 || count > std::ssize(rest)) return damaged;
        row.resize(static_cast<std::size_t>(count));
        for (std::int32_t& number : row)
            number = static_cast<std::int32_t>(std::clamp<std::int64_t>(number + get(rest), -largest, largest));
        (film.stage_.empty() ? film.stage_ : film.stills_.emplace_back()) = row;
    }
    const Vec2d room = film.stage().walls.size();
    return film.size() > 0 && room.x > 0 && room.y > 0 ? Result<Film>(std::move(film)) : damaged;
}

Stage Film::stage() const { return read<Stage>(stage_); }

Moment Film::at(std::size_t index) const { return read<Moment>(stills_[index]); }

double Film::time_at(std::size_t index) const { return stills_[index].front() / 600.0; }

Result<std::size_t> add_run(const Entry& entry, const Film& film) {
    const std::string file = score_file(entry.board()), own = film_file(entry);
    const std::size_t rank = TRY(add_score(file, entry));
    if (rank > places) return rank;
    if (make_folders(folder_of(own))) static_cast<void>(write_file(own, film.encoded()));
    const Result<ScoreTable> table = load_scores(file);
    if (!table) return rank;
    const std::vector<Entry> best = table->best(entry.board());
    for (const Entry& old : table->entries) {
        const auto shares_film = [&](const Entry& placed) { return film_file(placed) == film_file(old); };
        if (old.board() == entry.board() && file_exists(film_file(old)) && std::ranges::none_of(best, shares_film))
            remove_file(film_file(old));
    }
    return rank;
}

Result<Film> load_film(const Entry& entry) {
    const std::string file = film_file(entry);
    return in_file(file, Film::decode(TRY(read_file(file, 2 * largest_film))));
}

}  // namespace wobble::game
