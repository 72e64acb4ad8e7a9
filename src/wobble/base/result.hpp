#pragma once

#include <optional>
#include <string>
#include <utility>
#include <variant>

namespace wobble {

// Why something failed, and where in the user's input, if that is known.
struct Error {
    std::string cause;
    std::string file;
    int line = 0;    // from 1; 0 when there is none
    int column = 0;  // likewise

    // "FILE:LINE:COLUMN: cause", less the parts that are unknown.
    std::string message() const;
};

// A value, or the Error that prevented it.
template <class T>
class [[nodiscard]] Result {
public:
    Result(T value) : state_(std::move(value)) {}
    Result(Error error) : state_(std::move(error)) {}

    explicit operator bool() const { return state_.index() == 0; }
    T& operator*() & { return std::get<0>(state_); }
    const T& operator*() const& { return std::get<0>(state_); }
    T&& operator*() && { return std::get<0>(std::move(state_)); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(state_); }

private:
    std::variant<T, Error> state_;
};

// Success (`return {};`), or an Error.
template <>
class [[nodiscard]] Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(std::move(error)) {}

    explicit operator bool() const { return !error_; }
    void operator*() const {}
    const Error& error() const { return error_.value(); }

private:
    std::optional<Error> error_;
};

using Status = Result<void>;

// These pass a value on as it is, and say more of an Error.
template <class T>
Result<T> in_file(const std::string& file, Result<T> result) {
    return result ? std::move(result) : Error{result.error().cause, file, result.error().line, result.error().column};
}
template <class T>
Result<T> prefixed(const std::string& words, Result<T> result) {
    return result ? std::move(result) : Error{words + result.error().cause};
}

}  // namespace wobble

// The value of a Result, or else it returns the Error from the function that it is in, which cannot be a coroutine.
#define TRY(...) TRY_AS(TRY_NAME(__COUNTER__), __VA_ARGS__)
// Each has a name of its own, so that one may be inside another.
#define TRY_NAME(number) TRY_JOIN(number)
#define TRY_JOIN(number) tried_##number
// NOLINTBEGIN(bugprone-macro-parentheses)
#define TRY_AS(tried, ...)                     \
    ({                                         \
        auto&& tried = (__VA_ARGS__);          \
        if (!tried) return tried.error();      \
        *std::forward<decltype(tried)>(tried); \
    })
// NOLINTEND(bugprone-macro-parentheses)
