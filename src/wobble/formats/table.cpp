#include <wobble/formats/table.hpp>

#include <algorithm>
#include <cmath>
#include <map>

#include <fmt/format.h>

#include <wobble/base/text.hpp>
#include <wobble/formats/table/rows.hpp>
#include <wobble/formats/table/workbook.hpp>
#include <wobble/platform/files.hpp>

namespace wobble::formats {
namespace {

using Named = std::pair<std::string, Result<Table>>;

// Phyphox keeps notes on the device in meta/, and macOS adds files of its own.
bool is_table_name(const std::string& name) {
    return std::ranges::count(text_table_extensions, extension_of(name)) > 0 && !name.starts_with("meta/") &&
           name.find("/meta/") == name.npos && !name.starts_with("__MACOSX/") && !file_name_of(name).starts_with('.');
}

// Those that hold numbers, side by side. A header that two of them have gets each one's name after it.
Result<Table> joined(std::vector<Named> parts) {
    const Error first = parts.empty()     ? Error{"it holds no table: no sheet, and no .csv or .txt file"}
                        : parts[0].second ? Error{}
                                          : parts[0].second.error();
    std::erase_if(parts, [](const Named& part) { return !part.second; });
    if (parts.empty()) return first;
    if (std::ranges::any_of(parts, [](const Named& part) { return part.second->has_header; }))
        std::erase_if(parts, [](const Named& part) { return !part.second->has_header; });
    Table whole{.has_header = parts[0].second->has_header};
    std::map<std::string, int> uses;
    std::size_t width = 0;
    for (const auto& [name, table] : parts) {
        if (table->lines.size() > whole.lines.size()) whole.lines = table->lines;
        width += table->columns.size();
        for (const Column& column : table->columns) ++uses[column.header];
    }
    if (width > table_limits::columns || width * whole.lines.size() > table_limits::cells)
        return Error{fmt::format("its tables together are over the limit of {} columns or {} cells",
                                 table_limits::columns, table_limits::cells)};
    for (auto& [name, table] : parts) {
        for (Column& column : table->columns) {
            if (parts.size() > 1 && !column.header.empty() && uses[column.header] > 1) column.header += " " + name;
            column.values.resize(whole.lines.size(), std::nan(""));
            whole.columns.push_back(std::move(column));
        }
    }
    return whole;
}

Result<Table> read_zip(std::string_view bytes) {
    constexpr std::size_t most_tables = 100;
    const auto is_wanted = [](const std::string& name) {
        return is_workbook_part(name) || is_table_name(name) || name == "mimetype";
    };
    std::vector<ZipEntry> entries = TRY(unzip(bytes, is_wanted, table_limits::unpacked_bytes));
    const auto has = [&](const char* name) { return std::ranges::count(entries, name, &ZipEntry::name) > 0; };
    if (has("mimetype")) return Error{"this is an OpenDocument file (.ods); save it as .xlsx, or as CSV in UTF-8"};
    std::vector<Named> parts;
    if (has("xl/workbook.xml")) {
        for (Sheet& sheet : TRY(read_workbook(entries)))
            parts.emplace_back(sheet.name, table_of(std::move(sheet.rows), '\t'));
        return joined(std::move(parts));
    }
    std::erase_if(entries, [](const ZipEntry& entry) { return !is_table_name(entry.name); });
    if (entries.size() > most_tables)
        return Error{fmt::format("it holds more than the limit of {} tables", most_tables)};
    for (const ZipEntry& entry : entries)
        parts.emplace_back(stem_of(entry.name), prefixed(printable(entry.name) + ": ", read_text_table(entry.bytes)));
    return joined(std::move(parts));
}

Result<Table> read_any(std::string_view bytes) {
    if (bytes.starts_with("\xD0\xCF\x11\xE0"))
        return Error{
            "this is in Excel's old .xls format, or is locked with a password; in Excel, choose Save As and then Excel "
            "Workbook (.xlsx) or CSV UTF-8"};
    return is_zip(bytes) ? read_zip(bytes)
                         : read_text_table(TRY(gunzipped(std::string(bytes), table_limits::file_bytes)));
}

}  // namespace

Result<Table> read_table(std::string_view bytes, const std::string& file) {
    Table table = TRY(in_file(file, read_any(bytes)));
    table.file = file;
    for (Column& column : table.columns)
        if (column.fault) column.fault->file = file;
    return table;
}

Result<Table> load_table(const std::string& path) {
    return read_table(TRY(read_file(path, table_limits::file_bytes)), path);
}

}  // namespace wobble::formats
