#include <charconv>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/scene/scene.hpp>

namespace wobble::scene {
namespace {

void append_quoted(std::string& out, std::string_view text) {
    out += '"';
    for (const char c : text) {
        if (c == '"' || c == '\\')
            out += {'\\', c};
        else if (c == '\n')
            out += "\\n";
        else if (static_cast<unsigned char>(c) < 0x20 || c == 0x7f)
            out += fmt::format("\\u{:04x}", static_cast<int>(c));
        else
            out += c;
    }
    out += '"';
}

void append(std::string& out, const Value& value) {
    if (value.empty()) {
        out += "none";
    } else if (value.is_flag()) {
        out += value.flag() ? "true" : "false";
    } else if (value.is_number()) {
        // TOML reads -0 as the integer 0, which has other bits.
        out += value.number() == 0 && std::signbit(value.number()) ? "-0.0" : fmt::format("{}", value.number());
    } else if (value.is_text()) {
        append_quoted(out, value.text());
    } else {
        out += '[';
        for (const Value& element : value.list()) {
            if (&element != value.list().data()) out += ", ";
            append(out, element);
        }
        out += ']';
    }
}

class Parser {
public:
    explicit Parser(std::string_view text) : rest_(text) {}

    // Values with commas between them, up to a closing bracket or the end.
    Result<Value::List> sequence(int depth) {
        if (depth > limits::nesting) return Error{fmt::format("lists nest past the limit of {}", limits::nesting)};
        Value::List values;
        while (!at_end() && !rest_.starts_with(']')) {
            values.push_back(TRY(value(depth)));
            if (!take(',')) break;
        }
        return values;
    }

    bool at_end() {
        rest_ = trimmed(rest_);
        return rest_.empty();
    }

private:
    bool take(char c) {
        if (at_end() || rest_.front() != c) return false;
        rest_.remove_prefix(1);
        return true;
    }

    Result<Value> value(int depth) {
        if (take('"')) return quoted('"');
        if (take('\'')) return quoted('\'');
        if (!take('[')) return word();
        Value::List list = TRY(sequence(depth + 1));
        if (!take(']')) return Error{"a list has no closing ]"};
        return Value(std::move(list));
    }

    Result<Value> quoted(char quote) {
        std::string text;
        for (std::size_t i = 0; i < rest_.size(); ++i) {
            if (rest_[i] == quote) {
                rest_.remove_prefix(i + 1);
                return Value(std::move(text));
            }
            if (rest_[i] != '\\' || quote == '\'' || i + 1 == rest_.size()) {
                text += rest_[i];
            } else if (rest_.substr(++i).starts_with("u00") && i + 5 <= rest_.size()) {
                unsigned char code = '?';
                std::from_chars(&rest_[i + 3], &rest_[i + 3] + 2, code, 16);
                text += static_cast<char>(code);
                i += 4;
            } else {
                text += rest_[i] == 'n' ? '\n' : rest_[i];
            }
        }
        return Error{"text has no closing quote"};
    }

    Result<Value> word() {
        const std::size_t end = std::min(rest_.find_first_of(",]"), rest_.size());
        const std::string_view word = trimmed(rest_.substr(0, end));
        rest_.remove_prefix(end);
        if (word.empty()) return Error{"a value is missing"};
        const std::string lower = lower_case(word);
        if (lower == "none") return Value();
        if (lower == "true" || lower == "false") return Value(lower == "true");
        if (const std::optional<double> number = parse_number(word)) return Value(*number);
        return Value(std::string(word));
    }

    std::string_view rest_;
};

}  // namespace

std::string to_text(const Value& value) {
    std::string text;
    append(text, value);
    return text;
}

Result<Value> parse_value(std::string_view text) {
    Parser parser(text);
    Value::List values = TRY(parser.sequence(0));
    if (!parser.at_end()) return Error{"there is stray text after a value"};
    if (values.empty()) return Error{"a value is missing"};
    return values.size() == 1 ? std::move(values.front()) : Value(std::move(values));
}

}  // namespace wobble::scene
