#include <wobble/scene/command.hpp>

#include <array>
#include <tuple>

namespace wobble::scene {
namespace {

// As Command's alternatives. Recordings hold these words and the order of members below, so neither may change.
constexpr std::array<std::string_view, std::variant_size_v<Command>> words{
    "edit", "insert",     "erase", "set",   "add", "remove", "grab",  "release",
    "push", "push_point", "kick",  "place", "cut", "split",  "merge", "key"};

auto members(Edit& c) { return std::tie(c.name, c.key, c.value); }
auto members(Insert& c) { return std::tie(c.item, c.index); }
auto members(Erase& c) { return std::tie(c.name); }
auto members(Set& c) { return std::tie(c.path, c.value); }
auto members(Add& c) { return std::tie(c.body); }
auto members(Remove& c) { return std::tie(c.name); }
auto members(Grab& c) { return std::tie(c.point, c.to); }
auto members(Release&) { return std::tie(); }
auto members(Push& c) { return std::tie(c.body, c.force); }
auto members(PushPoint& c) { return std::tie(c.point, c.force); }
auto members(Kick& c) { return std::tie(c.body, c.velocity); }
auto members(Place& c) { return std::tie(c.body, c.positions, c.velocities); }
auto members(Cut& c) { return std::tie(c.joint); }
auto members(Split& c) { return std::tie(c.blob); }
auto members(Merge& c) { return std::tie(c.kept, c.gone); }
auto members(Key& c) { return std::tie(c.key, c.down); }

template <class T>
Value packed(const T& member) {
    if constexpr (std::is_enum_v<T>)
        return static_cast<double>(member);
    else
        return Value(member);
}

// [kind, name, key, value, key, value, ...]
Value packed(const Item& item) {
    Value::List list{std::string(name_of(item.kind)), item.name};
    for (const Field& field : item.fields) list.insert(list.end(), {field.key, field.value});
    return list;
}

// Each takes what it can. Whether the text was of the right form shows when the command is packed again.
void unpack(const Value& value, Value& member) { member = value; }
void unpack(const Value& value, std::string& member) { member = value.text(); }
void unpack(const Value& value, bool& member) { member = value.flag(); }
void unpack(const Value& value, int& member) { member = value.integer(); }

void unpack(const Value& value, Vec2d& member) {
    if (std::isfinite(length_squared(value.vector()))) member = value.vector();
}

void unpack(const Value& value, std::vector<Vec2d>& member) {
    for (const Value& element : value.list()) unpack(element, member.emplace_back());
}

template <class Id>
requires std::is_enum_v<Id>
void unpack(const Value& value, Id& member) { member = static_cast<Id>(value.integer()); }

void unpack(const Value& value, Item& item) {
    const Value::List& list = value.list();
    if (list.size() < 2) return;
    for (int kind = 0; kind < kind_count; ++kind)
        if (name_of(static_cast<Kind>(kind)) == list[0].text()) item.kind = static_cast<Kind>(kind);
    item.name = list[1].text();
    for (std::size_t i = 2; i + 1 < list.size(); i += 2) item.set(list[i].text(), list[i + 1]);
}

Value::List listed(Command command) {
    Value::List list{std::string(words[command.index()])};
    std::visit(
        [&](auto& c) { std::apply([&](auto&... member) { (list.push_back(packed(member)), ...); }, members(c)); },
        command);
    return list;
}

template <std::size_t... index>
Command blank_command(std::string_view word, std::index_sequence<index...>) {
    Command command;
    ((word == words[index] ? void(command.emplace<index>()) : void()), ...);
    return command;
}

}  // namespace

std::string encode(const Command& command) { return to_text(listed(command)); }

Result<Command> decode_command(std::string_view text) {
    const Result<Value> value = parse_value(text);
    if (!value) return value.error();
    const Value::List& list = value->list();
    const Error malformed{"not a command that this version knows"};
    if (list.empty()) return malformed;
    Command command = blank_command(list[0].text(), std::make_index_sequence<words.size()>());
    std::size_t next = 1;
    const auto take = [&](auto& member) {
        if (next < list.size()) unpack(list[next++], member);
    };
    std::visit([&](auto& c) { std::apply([&](auto&... member) { (take(member), ...); }, members(c)); }, command);
    if (listed(command) != list) return malformed;
    return command;
}

}  // namespace wobble::scene
