#include <wobble/formats/toml/skim.hpp>

#include <algorithm>
#include <array>
#include <unordered_map>

#include <wobble/base/text.hpp>
#include <wobble/formats/toml/lexer.hpp>
#include <wobble/scene/check.hpp>

namespace wobble::formats {
namespace {

using scene::Item;
using scene::Kind;
using scene::Value;

constexpr std::array<std::string_view, 10> sizing_keys{"shape",   "segments", "grid",   "shear",   "repeat.count",
                                                       "spacing", "size",     "points", "outline", "joints"};

using Values = std::array<std::string_view, sizing_keys.size()>;  // as written; empty where a key is not given

// An event or a control is as large as the body that it adds.
std::optional<Kind> sized_kind(std::string_view table) {
    if (table == "body" || table == "event" || table == "control") return Kind::body;
    if (table == "solid") return Kind::solid;
    if (table == "joint") return Kind::joint;
    return table == "tiles" ? std::optional(Kind::tiles) : std::nullopt;
}

bool is_numeric(const Value& value) {
    return value.is_number() || (value.is_list() && std::ranges::all_of(value.list(), is_numeric));
}

class Skimmer {
public:
    explicit Skimmer(std::string_view text)
        : text_(text), at_(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0) {}

    Status run() {
        for (std::string path; status_ && skip_blanks();) {
            if (text_[at_] != '[') {
                read_assignment(path, 0);
                continue;
            }
            path = read_key(']');
            at_ = std::min(text_.find('\n', at_), text_.size());
            if (!path.starts_with(table_ + ".")) open(path);
            path += '.';
            keys_ = 0;
        }
        open("");
        return status_;
    }

private:
    // False at the end of the text.
    bool skip_blanks() {
        at_ = blanks_end(text_, at_);
        return at_ < text_.size();
    }

    // Up to `end`, without brackets, quotes or spaces. It is valid until the next call.
    std::string_view read_key(char end) {
        const std::string_view written = text_.substr(at_, text_.find(end, at_) - at_);
        at_ = std::min(at_ + written.size() + 1, text_.size());
        const auto is_spare = [](char c) {
            return c == ' ' || c == '\t' || c == '[' || c == '"' || c == '\'' || c == '\\';
        };
        const auto spare = std::ranges::find_if(written, is_spare);
        if (spare == written.end() || (spare + 1 == written.end() && *spare == ' ')) return {written.begin(), spare};
        understood_ = understood_ && written.find('\\') == std::string_view::npos;
        std::erase_if(key_ = written, is_spare);
        return key_;
    }

    void read_assignment(const std::string& outer, int depth) {
        const std::string_view key = read_key('=');
        if (!skip_blanks() || depth > scene::limits::nesting) return;
        if (outer.empty() && text_[at_] == '[' && sized_kind(key)) {
            const std::string table(key), path = table + ".";
            for (++at_; status_ && skip_blanks() && text_[at_] == '{';) read_braces(path, depth, table);
            at_ = std::min(at_ + 1, text_.size());
        } else if (text_[at_] == '{') {
            read_braces(outer + std::string(key) + ".", depth, outer.empty() ? std::string(key) : "");
        } else {
            const std::size_t begin = std::exchange(at_, std::max(at_ + 1, value_end(text_, at_)));
            const std::string_view value = text_.substr(begin, at_ - begin);
            count_key(outer, key);
            if (outer.size() == table_.size() + 1) keep(key, value);
            if (outer.size() > table_.size() + 1) keep(outer.substr(table_.size() + 1).append(key), value);
        }
    }

    void read_braces(const std::string& path, int depth, const std::string& opens) {
        if (!opens.empty()) open(opens);
        keys_ = 0;
        for (++at_; status_ && skip_blanks() && text_[at_] != '}';) read_assignment(path, depth + 1);
        at_ = std::min(at_ + 1, text_.size());
    }

    void count_key(std::string_view outer, std::string_view key) {
        const bool may_start_a_table = outer.empty() || outer == "material.";
        if (may_start_a_table && key.find('.') != std::string_view::npos) return;
        if (const Status count = scene::check_key_count(++keys_); !count)
            status_ = Error{count.error().cause, {}, line_at(text_, at_)};
    }

    void keep(std::string_view key, std::string_view value) {
        if (key.starts_with("add.")) key.remove_prefix(key.find('.') + 1);
        if (key == "rows") rows_ = value;
        if (const auto* found = std::ranges::find(sizing_keys, key); found != sizing_keys.end())
            values_[static_cast<std::size_t>(found - sizing_keys.begin())] = value;
    }

    std::string_view& value(std::string_view key) {
        return values_[static_cast<std::size_t>(std::ranges::find(sizing_keys, key) - sizing_keys.begin())];
    }

    // Counts the table that has ended, and starts another.
    void open(const std::string& table) {
        if (const std::optional<Kind> kind = sized_kind(table_); kind && understood_ && status_) {
            const Result<scene::Census> size = size_of(*kind);
            if (const Status counted = size ? total_.add(*size) : size.error(); !counted)
                status_ = Error{counted.error().cause, {}, line_at(text_, table_start_)};
        }
        table_ = table;
        table_start_ = at_;
        values_ = {};
        rows_ = {};
        understood_ = true;
    }

    // The tables of a large file are mostly alike, so each kind of table is measured once.
    Result<scene::Census> size_of(Kind kind) {
        if (kind == Kind::joint) return total_size(Item{kind});
        if (kind == Kind::tiles) return size_of_tiles();
        // Only a meshed body's count of points depends on where its corners are.
        if (value("spacing").empty()) value("size") = {};
        if (last_size_ && kind == last_kind_ && values_ == last_values_) return *last_size_;
        last_kind_ = kind;
        last_values_ = values_;
        std::vector<std::pair<std::string_view, std::size_t>> lengths;
        std::string likeness = table_;
        for (const std::string_view key : {"points", "outline", "joints"}) {
            const std::size_t length = measure_list(value(key), scene::limits::points).length;
            if (key == "points" && !value("spacing").empty() && length <= scene::limits::outline_points) continue;
            if (!std::exchange(value(key), {}).empty()) lengths.emplace_back(key, length);
            (likeness += ' ') += std::to_string(length);
        }
        for (const std::string_view each : values_) (likeness += '\n') += each;
        if (const auto known = known_.find(likeness); known != known_.end()) return *(last_size_ = known->second);
        Result<scene::Census> size = measure(kind, lengths);
        constexpr std::size_t most_remembered = 1000;
        if (size) last_size_ = *size;
        if (size && known_.size() < most_remembered) known_.emplace(likeness, *size);
        return size;
    }

    // Long lists stand in the item as so many empty values.
    Result<scene::Census> measure(Kind kind, const std::vector<std::pair<std::string_view, std::size_t>>& lengths) {
        Item item{kind};
        for (const std::string_view key : sizing_keys) {
            if (value(key).empty()) continue;
            Result<Value> parsed = scene::parse_value(value(key));
            const bool plain = parsed && value(key).find_first_of("\\#") == std::string_view::npos &&
                               (parsed->is_flag() || is_numeric(*parsed) || (key == "shape" && parsed->is_text()));
            if (!plain) return scene::Census{};
            item.set(key, *std::move(parsed));
        }
        if (!item.has("shape")) return scene::Census{};
        standardise(item);
        if (Status fields = check_fields(item); !fields) return fields.error();
        for (const auto& [key, length] : lengths) item.set(key, Value::List(length));
        if (Status size = check_size(item); !size) return size.error();
        return total_size(item.set("outline", {}));
    }

    Result<scene::Census> size_of_tiles() const {
        const auto [rows, longest] = measure_list(rows_, scene::limits::tiles);
        if (const Status size = scene::check_tile_count(rows * longest); !size) return size.error();
        return scene::Census{};
    }

    std::string_view text_;
    std::size_t at_;
    std::string key_;
    std::size_t keys_ = 0;  // since the last header or opening brace
    Status status_;
    scene::SizeTotal total_;
    std::unordered_map<std::string, scene::Census> known_;
    Kind last_kind_{};
    Values last_values_;
    std::optional<scene::Census> last_size_;

    // The table that is being read.
    std::string table_;
    std::size_t table_start_ = 0;
    Values values_;
    std::string_view rows_;
    bool understood_ = true;
};

}  // namespace

Status skim_size(std::string_view text) { return Skimmer(text).run(); }

}  // namespace wobble::formats
