#include <wobble/formats/table/workbook.hpp>

#include <algorithm>
#include <map>

#include <fmt/format.h>
#include <pugixml.hpp>

#include <wobble/base/text.hpp>
#include <wobble/formats/table.hpp>

namespace wobble::formats {
namespace {

// Some programs give every name a prefix.
std::string_view unprefixed(std::string_view name) { return name.substr(name.find(':') + 1); }

template <class Visit>
void each_child(pugi::xml_node parent, std::string_view name, Visit visit) {
    for (const pugi::xml_node node : parent.children())
        if (unprefixed(node.name()) == name) visit(node);
}

pugi::xml_node child(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node node) { return unprefixed(node.name()) == name; });
}

// Its runs of formatting, as one text. Only its start can matter, and every cell that uses it gets a copy.
std::string text_of(pugi::xml_node string) {
    constexpr std::size_t longest = 200;
    std::string text = child(string, "t").child_value();
    each_child(string, "r", [&](pugi::xml_node run) { text += child(run, "t").child_value(); });
    return plain(first_characters(text, longest));
}

// 2 for "C7".
std::size_t column_of(std::string_view reference, std::size_t otherwise) {
    std::size_t number = 0;
    for (const char letter : reference.substr(0, std::min<std::size_t>(reference.find_first_of("0123456789"), 4)))
        number = 26 * number + static_cast<std::size_t>(letter & 31);
    return number > 0 ? number - 1 : otherwise;
}

// Whether a number format shows days as a date or a time. Quoted words and colours in it do not count.
bool is_clock_format(int id, const std::string& code) {
    if (code.empty()) return (id >= 14 && id <= 22) || (id >= 45 && id <= 47);
    bool is_quoted = false;
    for (std::size_t i = 0; i < code.size(); ++i) {
        is_quoted ^= code[i] == '"';
        if (code[i] == '\\' || (code[i] == '[' && code.find(']', i) > i + 3))
            i = code[i] == '\\' ? i + 1 : std::min(code.find(']', i), code.size());
        else if (!is_quoted && std::string_view("hHsSyY").find(code[i]) != std::string_view::npos)
            return true;
    }
    return false;
}

class Workbook {
public:
    explicit Workbook(std::span<ZipEntry> parts) : parts_(parts) {}

    Result<std::vector<Sheet>> read() {
        pugi::xml_document book, links, strings, styles;
        TRY(parse("xl/workbook.xml", book));
        TRY(parse("xl/_rels/workbook.xml.rels", links));
        TRY(parse("xl/sharedStrings.xml", strings));
        TRY(parse("xl/styles.xml", styles));
        each_child(strings.document_element(), "si",
                   [&](pugi::xml_node string) { strings_.push_back(text_of(string)); });
        std::map<int, std::string> codes;
        each_child(child(styles.document_element(), "numFmts"), "numFmt", [&](pugi::xml_node format) {
            codes[format.attribute("numFmtId").as_int()] =
                first_characters(format.attribute("formatCode").value(), 255);
        });
        each_child(child(styles.document_element(), "cellXfs"), "xf", [&](pugi::xml_node style) {
            const int id = style.attribute("numFmtId").as_int();
            clock_styles_.push_back(is_clock_format(id, codes[id]));
        });
        std::map<std::string_view, std::string> targets;
        for (const pugi::xml_node link : links.document_element().children())
            targets[link.attribute("Id").value()] = link.attribute("Target").value();
        std::vector<Sheet> sheets;
        for (const pugi::xml_node sheet : child(book.document_element(), "sheets").children()) {
            const pugi::xml_attribute id =
                sheet.find_attribute([](pugi::xml_attribute each) { return unprefixed(each.name()) == "id"; });
            const std::string target = std::exchange(targets[id.value()], {});
            if (target.empty() || std::string_view(sheet.attribute("state").as_string("visible")) != "visible")
                continue;
            pugi::xml_document cells;
            TRY(parse(target.starts_with('/') ? target.substr(1) : "xl/" + target, cells));
            sheets.push_back(
                {sheet.attribute("name").value(), TRY(rows_of(child(cells.document_element(), "sheetData")))});
        }
        return sheets;
    }

private:
    // A part that is absent leaves the document empty. Each is read only once, since that changes its bytes.
    Status parse(const std::string& name, pugi::xml_document& document) const {
        const auto part = std::ranges::find(parts_, name, &ZipEntry::name);
        if (part == parts_.end()) return {};
        part->name.clear();
        return document.load_buffer_inplace(part->bytes.data(), part->bytes.size())
                   ? Status()
                   : Error{"this workbook is damaged: " + name + " is not well-formed XML"};
    }

    std::string text_in(pugi::xml_node cell) const {
        constexpr double day = 86400;  // s
        const std::string_view type = cell.attribute("t").as_string("n");
        const pugi::xml_text value = child(cell, "v").text();
        if (type == "s") return value.as_ullong() < strings_.size() ? strings_[value.as_ullong()] : "";
        if (type == "inlineStr") return text_of(child(cell, "is"));
        const std::size_t style = cell.attribute("s").as_uint();
        const std::optional<double> number = type == "n" ? parse_number(value.get()) : std::nullopt;
        if (!number) return plain(first_characters(value.get(), 200));
        // With an exponent, it cannot be mistaken for one with a thousands separator.
        return fmt::format(
            "{:.16e}", style < clock_styles_.size() && clock_styles_[style] ? to_figures(*number * day, 14) : *number);
    }

    Result<std::vector<Row>> rows_of(pugi::xml_node data) {
        std::vector<Row> rows;
        std::size_t widest = 0;
        int line = 0;
        for (const pugi::xml_node source : data.children()) {
            Row row{line = source.attribute("r").as_int(line % 2'000'000 + 1)};
            std::size_t next = 0;
            for (const pugi::xml_node cell : source.children()) {
                const std::size_t column = column_of(cell.attribute("r").value(), next);
                next = column + 1;
                std::string text = text_in(cell);
                if (text.empty()) continue;
                if (column >= table_limits::columns)
                    return Error{
                        fmt::format("the table is over the limit of {} columns", table_limits::columns), {}, line};
                row.cells.resize(std::max(row.cells.size(), next));
                row.cells[column] = std::move(text);
            }
            widest = std::max(widest, row.cells.size());
            if (!row.cells.empty()) rows.push_back(std::move(row));
            if (cells_ + widest * rows.size() > table_limits::cells)
                return Error{fmt::format("the table is over the limit of {} cells", table_limits::cells), {}, line};
        }
        cells_ += widest * rows.size();
        return rows;
    }

    std::span<ZipEntry> parts_;
    std::vector<std::string> strings_;
    std::vector<bool> clock_styles_;
    std::size_t cells_ = 0;
};

}  // namespace

bool is_workbook_part(const std::string& name) {
    return name.starts_with("xl/") && (name.ends_with(".xml") || name.ends_with(".rels"));
}

Result<std::vector<Sheet>> read_workbook(std::span<ZipEntry> parts) { return Workbook(parts).read(); }

}  // namespace wobble::formats
