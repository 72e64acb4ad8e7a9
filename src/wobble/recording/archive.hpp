#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include <wobble/geometry/vec2.hpp>

// Everything in a recording is a sequence of 32-bit words. One list of a type's fields, in `fields(archive, value)`,
// serves both to write and to read it, so that the two cannot disagree and no struct's layout reaches a file.
namespace wobble::recording {

using Word = std::uint32_t;
using Words = std::vector<Word>;

inline constexpr Word format_version = 2;

// Little-endian.
std::string to_bytes(std::span<const Word> words);
Words to_words(std::string_view bytes);

// Appends a table whose rows are `width` words, in a form that compresses well when each row is like the one before.
void pack_table(std::span<const Word> words, std::size_t width, std::string& bytes);
Words unpack_table(std::string_view bytes, std::size_t width);

template <class T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class ArchiveWriter {
public:
    static constexpr Word version = format_version;

    Words words;

    template <class... T>
    void operator()(const T&... values) {
        (put(values), ...);
    }

private:
    template <Scalar T>
    void put(const T& value) {
        if constexpr (sizeof(T) == 8) {
            const auto bits = std::bit_cast<std::uint64_t>(value);
            words.push_back(static_cast<Word>(bits));
            words.push_back(static_cast<Word>(bits >> 32));
        } else if constexpr (sizeof(T) == 4) {
            words.push_back(std::bit_cast<Word>(value));
        } else {
            words.push_back(static_cast<Word>(value));
        }
    }
    template <class T>
    void put(const Vec2<T>& v) {
        (*this)(v.x, v.y);
    }
    template <class T>
    void put(const std::optional<T>& maybe) {
        (*this)(maybe.has_value(), maybe.value_or(T{}));
    }
    template <class T>
    void put(const std::vector<T>& list) {
        put(static_cast<Word>(list.size()));
        for (const T& element : list) put(element);
    }
    void put(const std::string& text) {
        put(static_cast<Word>(text.size()));
        for (const Word word : to_words(text)) put(word);
    }
    // A writer only reads the fields that it is shown.
    template <class T>
    void put(const T& record) {
        fields(*this, const_cast<T&>(record));
    }
};

// Past the end it reads zeros, and is no longer ok().
class ArchiveReader {
public:
    explicit ArchiveReader(std::span<const Word> words, Word written_as = format_version)
        : version(written_as), words_(words) {}

    const Word version;  // of the format

    template <class... T>
    void operator()(T&... values) {
        (get(values), ...);
    }
    bool ok() const { return ok_; }

private:
    Word next() {
        if (place_ < words_.size()) return words_[place_++];
        ok_ = false;
        return 0;
    }
    // A count that the words left could not hold is damage, and must not be allocated.
    std::size_t count(std::size_t most_per_word) {
        const std::size_t size = next();
        ok_ = ok_ && size <= (words_.size() - place_) * most_per_word;
        return ok_ ? size : 0;
    }

    template <Scalar T>
    void get(T& value) {
        if constexpr (sizeof(T) == 8) {
            const std::uint64_t low = next();
            value = std::bit_cast<T>(low | std::uint64_t{next()} << 32);
        } else if constexpr (sizeof(T) == 4) {
            value = std::bit_cast<T>(next());
        } else {
            value = static_cast<T>(static_cast<std::uint8_t>(next()));
        }
    }
    template <class T>
    void get(Vec2<T>& v) {
        (*this)(v.x, v.y);
    }
    template <class T>
    void get(std::optional<T>& maybe) {
        bool present = false;
        T value{};
        (*this)(present, value);
        maybe = present ? std::optional(value) : std::nullopt;
    }
    template <class T>
    void get(std::vector<T>& list) {
        list.clear();
        for (std::size_t left = count(1); left > 0 && ok_; --left) get(list.emplace_back());
    }
    void get(std::string& text) {
        const std::size_t size = count(4), span = (size + 3) / 4;
        text = to_bytes(words_.subspan(place_, span)).substr(0, size);
        place_ += span;
    }
    template <class T>
    void get(T& record) {
        fields(*this, record);
    }

    std::span<const Word> words_;
    std::size_t place_ = 0;
    bool ok_ = true;
};

}  // namespace wobble::recording
