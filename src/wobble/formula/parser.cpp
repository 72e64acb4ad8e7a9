// Recursive descent, from the loosest operator to the tightest:  or, and, not, comparisons, + -, * /, a sign, ^.
#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>

#include <wobble/formula/program.hpp>

// libc++ before 20 cannot read a double.
#if __has_include(<fast_float/fast_float.h>) && !defined(__cpp_lib_to_chars)
#include <fast_float/fast_float.h>
namespace decimal = fast_float;
#else
namespace decimal = std;
#endif

namespace wobble::formula {
namespace {

struct Word {
    std::string_view text;
    Op op;
};

constexpr std::array<Word, 13> functions{{{"sqrt", Op::sqrt},
                                          {"abs", Op::abs},
                                          {"min", Op::min},
                                          {"max", Op::max},
                                          {"exp", Op::exp},
                                          {"log", Op::log},
                                          {"sin", Op::sin},
                                          {"cos", Op::cos},
                                          {"tan", Op::tan},
                                          {"atan2", Op::atan2},
                                          {"sign", Op::sign},
                                          {"floor", Op::floor},
                                          {"if", Op::choose}}};
constexpr std::array<Word, 6> comparisons{{{"<=", Op::less_or_equal},
                                           {">=", Op::greater_or_equal},
                                           {"==", Op::equal},
                                           {"!=", Op::unequal},
                                           {"<", Op::less},
                                           {">", Op::greater}}};
constexpr std::array<Word, 1> ors{{{"or", Op::logical_or}}}, ands{{{"and", Op::logical_and}}};
constexpr std::array<Word, 2> sums{{{"+", Op::add}, {"-", Op::subtract}}},
    products{{{"*", Op::multiply}, {"/", Op::divide}}};

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || (c & 0x80) != 0; }
bool is_operator_word(std::string_view word) { return word == "and" || word == "or" || word == "not"; }

// A name may reach into what it names, as in "rope:-1.vx".
std::string_view name_at_start(std::string_view text) {
    const auto at = [&](std::size_t i) { return i < text.size() ? text[i] : '\0'; };
    std::size_t end = 0;
    while (is_letter(at(end)) ||
           (end > 0 && (is_digit(at(end)) || at(end) == ':' || (at(end) == '-' && at(end - 1) == ':') ||
                        (at(end) == '.' && is_letter(at(end + 1))))))
        ++end;
    return text.substr(0, end);
}

std::string quoted(std::string_view word) { return "'" + std::string(word) + "'"; }

// Each rule appends its instructions. After a mistake nothing more is taken, so they all soon return.
class Parser {
public:
    explicit Parser(std::string_view text) : text_(text) {}

    void read() {
        either();
        skip_blanks();
        if (rest().empty()) return;
        if (rest().starts_with('=')) return fail("write '==' to compare two things");
        fail(rest().starts_with(')') ? "this ')' has no '(' before it"
                                     : "an operator is missing before " + next_word());
    }

    Program program;
    std::optional<Mistake> mistake;

private:
    using Rule = void (Parser::*)();

    void either() { chain(ors, &Parser::both); }
    void both() { chain(ands, &Parser::negation); }
    void negation() {
        if (!take("not")) return comparison();
        descend(&Parser::negation);
        emit({Op::logical_not});
    }
    void comparison() {
        sum();
        const std::optional<Op> op = take_any(comparisons);
        if (!op) return;
        sum();
        emit({*op});
        if (const std::size_t second = at_; take_any(comparisons))
            fail_at(second, "write a < b and b < c, in place of a < b < c");
    }
    void sum() { chain(sums, &Parser::product); }
    void product() { chain(products, &Parser::signed_power); }
    void signed_power() {
        if (const std::optional<Op> sign = take_any(sums)) {
            descend(&Parser::signed_power);
            if (*sign == Op::subtract) emit({Op::negate});
            return;
        }
        value();
        if (rest().starts_with("**")) return fail("write '^' for a power");
        if (!take("^")) return;
        descend(&Parser::signed_power);
        emit({Op::power});
    }

    void value() {
        skip_blanks();
        const std::size_t begin = at_;
        const std::string_view word = name_at_start(rest());
        if (take("(")) {
            descend(&Parser::either);
            close(begin);
        } else if (rest().starts_with('`')) {
            const std::size_t end = text_.find('`', begin + 1);
            if (end == std::string_view::npos || end == begin + 1)
                return fail("a name in backticks is empty, or is not closed");
            at_ = end + 1;
            name(text_.substr(begin + 1, end - begin - 1), begin);
        } else if (!word.empty() && !is_operator_word(word)) {
            at_ += word.size();
            if (word == "pi" || word == "deg") return emit({.number = std::numbers::pi / (word == "pi" ? 1 : 180)});
            text_.substr(std::min(text_.find_first_not_of(' ', at_), text_.size())).starts_with('(')
                ? call(word, begin)
                : name(word, begin);
        } else {
            number();
        }
        skip_blanks();
    }

    void number() {
        if (rest().empty()) return fail("a value is missing at the end");
        double read = 0;
        const auto [end, error] = decimal::from_chars(text_.data() + at_, text_.data() + text_.size(), read);
        if (error == std::errc::result_out_of_range) return fail("this number is too large, or too small");
        if (error != std::errc{}) return fail("a value is missing before " + next_word());
        at_ = static_cast<std::size_t>(end - text_.data());
        emit({.number = read});
    }

    void name(std::string_view word, std::size_t begin) {
        const auto index = static_cast<std::size_t>(std::ranges::find(program.names, word) - program.names.begin());
        if (index == program.names.size()) program.names.emplace_back(word);
        program.mentions.push_back({index, begin, at_});
        emit({Op::name, static_cast<std::uint32_t>(index)});
    }

    void call(std::string_view word, std::size_t begin) {
        const auto function = std::ranges::find(functions, word, &Word::text);
        if (function == functions.end()) return fail_at(begin, "there is no function " + quoted(word), word);
        skip_blanks();
        const std::size_t bracket = at_++;
        const int wanted = operand_count(function->op);
        const bool takes_more = function->op == Op::min || function->op == Op::max;
        int count = 0;
        do {
            descend(&Parser::either);
            if (++count >= wanted && (takes_more || count == wanted)) emit({function->op});
        } while (take(","));
        close(bracket);
        if (count < wanted || (count > wanted && !takes_more))
            fail_at(begin, std::string(word) + " takes " + std::to_string(wanted) +
                               (wanted == 1 ? " value" : " values") + ", not " + std::to_string(count));
    }

    void close(std::size_t bracket) {
        if (take(")")) return;
        rest().empty() ? fail_at(bracket, "this '(' is never closed")
                       : fail("an operator or a ')' is missing before " + next_word());
    }

    void chain(std::span<const Word> operators, Rule operand) {
        (this->*operand)();
        while (const std::optional<Op> op = take_any(operators)) {
            (this->*operand)();
            emit({*op});
        }
    }

    void descend(Rule rule) {
        ++depth_ < most_depth ? (this->*rule)() : fail_too_deep();
        --depth_;
    }

    void emit(Instruction instruction) {
        height_ += 1 - operand_count(instruction.op);
        if (height_ > most_depth) fail_too_deep();
        program.instructions.push_back(instruction);
    }

    std::string_view rest() const { return mistake ? std::string_view() : text_.substr(at_); }
    void skip_blanks() { at_ = std::min(text_.find_first_not_of(" \t\r\n", at_), text_.size()); }

    bool take(std::string_view token) {
        skip_blanks();
        const bool found = is_letter(token[0]) ? name_at_start(rest()) == token : rest().starts_with(token);
        if (found) at_ += token.size();
        return found;
    }

    std::optional<Op> take_any(std::span<const Word> words) {
        for (const Word& word : words)
            if (take(word.text)) return word.op;
        return std::nullopt;
    }

    std::string next_word() const {
        return quoted(rest().substr(0, std::max<std::size_t>(name_at_start(rest()).size(), 1)));
    }

    void fail(std::string cause) { fail_at(at_, std::move(cause)); }
    void fail_too_deep() { fail("the formula nests past the limit of " + std::to_string(most_depth)); }
    void fail_at(std::size_t offset, std::string cause, std::string_view function = {}) {
        if (!mistake) mistake = {column_at(text_, offset), std::move(cause), std::string(function)};
    }

    std::string_view text_;
    std::size_t at_ = 0;
    int depth_ = 0, height_ = 0;  // of the rules, and of the stack
};

}  // namespace

std::variant<Formula, Mistake> Formula::parse(std::string_view text) {
    if (text.size() > most_bytes)
        return Mistake{1, "the formula is past the limit of " + std::to_string(most_bytes) + " bytes"};
    Parser parser(text);
    parser.read();
    if (parser.mistake) return *std::move(parser.mistake);
    parser.program.text = text;
    Formula formula;
    formula.program_ = std::make_shared<const Program>(std::move(parser.program));
    return formula;
}

std::vector<std::string> function_names() {
    std::vector<std::string> names;
    for (const Word& function : functions) names.emplace_back(function.text);
    return names;
}

bool is_name(std::string_view text) {
    return !text.empty() && name_at_start(text) == text && !is_operator_word(text) && text != "pi" && text != "deg";
}

std::string spelled(std::string_view name) { return is_name(name) ? std::string(name) : "`" + std::string(name) + "`"; }

}  // namespace wobble::formula
