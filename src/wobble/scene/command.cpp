#include <wobble/scene/command.hpp>

#include <algorithm>
#include <array>
#include <tuple>

namespace wobble::scene {
namespace {

// What is written of an edit is the edit alone.
using Written = std::variant<Edit, Insert, Erase, Set, Add, Remove, Grab, Release, Push, PushPoint, Kick, Place, Cut,
                             Split, Merge, Press>;

// Recordings hold these words and the order of members below, so neither may change.
constexpr std::array<std::string_view, std::variant_size_v<Written>> words{
    "edit", "insert",     "erase", "set",   "add", "remove", "grab",  "release",
    "push", "push_point", "kick",  "place", "cut", "split",  "merge", "key"};

auto members(Edit& c) { return std::tie(c.name, c.key, c.value); }
auto members(Insert& c) { return std::tie(c.item, c.index); }
auto members(Erase& c) { return std::tie(c.name); }
auto members(Set& c) { return std::tie(c.path, c.value); }
auto members(Add& c) { return std::tie(c.body); }
auto members(Remove& c) { return std::tie(c.part); }
auto members(Grab& c) { return std::tie(c.point, c.to); }
auto members(Release&) { return std::tie(); }
auto members(Push& c) { return std::tie(c.body, c.force); }
auto members(PushPoint& c) { return std::tie(c.point, c.force); }
auto members(Kick& c) { return std::tie(c.body, c.velocity); }
auto members(Place& c) { return std::tie(c.body, c.positions, c.velocities); }
auto members(Cut& c) { return std::tie(c.joint); }
auto members(Split& c) { return std::tie(c.blob); }
auto members(Merge& c) { return std::tie(c.kept, c.gone); }

auto members(Press& c) { return std::tie(c.key, c.down); }

template <class T>
Value packed(const T& member) {
    if constexpr (std::is_enum_v<T>)
        return static_cast<double>(member);
    else
        return Value(member);
}

Value packed(Key key) { return key.text(); }
Value packed(const Path& path) { return path.text(); }
template <class Direct>
Value packed(const Target<Direct>& target) {
    return packed(std::get<Direct>(target));
}

// [kind, name, key, value, key, value, ...]
Value packed(const Item& item) {
    Value::List list{std::string(name_of(item.kind)), item.name};
    for (const Field& field : item.fields) list.insert(list.end(), {field.key.text(), field.value});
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

std::optional<Key> key_named(const std::string& text, bool of_constants) {
    return of_constants && Key::of_constant(text) ? Key::of_constant(text) : Key::parse(text);
}
void unpack(const Value& value, Key& key) { key = Key::parse(value.text()).value_or(key); }
void unpack(const Value& value, Path& path) { path = Path::parse(value.text()).value_or(path); }
template <class Direct>
void unpack(const Value& value, Target<Direct>& target) {
    unpack(value, std::get<Direct>(target));
}

void unpack(const Value& value, Item& item) {
    const Value::List& list = value.list();
    if (list.size() < 2) return;
    for (int kind = 0; kind < kind_count; ++kind)
        if (name_of(static_cast<Kind>(kind)) == list[0].text()) item.kind = static_cast<Kind>(kind);
    item.name = list[1].text();
    for (std::size_t i = 2; i + 1 < list.size(); i += 2)
        if (const std::optional<Key> key = key_named(list[i].text(), item.kind == Kind::constants))
            item.set(*key, list[i + 1]);
}

Value::List listed(Written command) {
    Value::List list{std::string(words[command.index()])};
    std::visit(
        [&](auto& c) { std::apply([&](auto&... member) { (list.push_back(packed(member)), ...); }, members(c)); },
        command);
    return list;
}

template <std::size_t... index>
Written blank_command(std::string_view word, std::index_sequence<index...>) {
    Written command;
    ((word == words[index] ? void(command.emplace<index>()) : void()), ...);
    return command;
}

}  // namespace

std::span<const TimedCommand> between(std::span<const TimedCommand> commands, std::int64_t first, std::int64_t end) {
    const auto from = std::ranges::lower_bound(commands, first, {}, &TimedCommand::frame);
    return {from, std::ranges::lower_bound(from, commands.end(), end, {}, &TimedCommand::frame)};
}

std::string encode(const Command& command) {
    const auto write = [](const auto& each) -> std::string {
        if constexpr (std::is_constructible_v<Written, decltype(each)>) return to_text(listed(each));
        return {};
    };
    return edit_in(command) != nullptr ? std::visit(write, *edit_in(command)) : std::visit(write, command);
}

Result<Command> decode_command(std::string_view text) {
    const Value value = TRY(parse_value(text));
    const Value::List& list = value.list();
    const Error malformed{"not a command that this version knows"};
    if (list.empty()) return malformed;
    Written command = blank_command(list[0].text(), std::make_index_sequence<words.size()>());
    std::size_t next = 1;
    const auto take = [&](auto& member) {
        if (next < list.size()) unpack(list[next++], member);
    };
    std::visit([&](auto& c) { std::apply([&](auto&... member) { (take(member), ...); }, members(c)); }, command);
    if (auto* edit = std::get_if<Edit>(&command); edit != nullptr && list.size() > 2)
        edit->key = key_named(list[2].text(), edit->name == name_of(Kind::constants)).value_or(edit->key);
    if (listed(command) != list) return malformed;
    return std::visit([](auto& each) { return Command(std::move(each)); }, command);
}

}  // namespace wobble::scene
