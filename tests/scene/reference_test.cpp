#include <fmt/format.h>
#include <gtest/gtest.h>

#include <scene/scenes.hpp>
#include <wobble/platform/files.hpp>
#include <wobble/scene/names.hpp>
#include <wobble/scene/quantities.hpp>

// The tables in docs/scenes.md come from the program's own. WOBBLE_UPDATE_DOCS=1 makes this test rewrite them.
namespace wobble::scene {
namespace {

const std::string page = "docs/scenes.md";

std::string listed(std::string_view spaced) {
    std::string text;
    for (const std::string& word : words_of(spaced)) text += (text.empty() ? "`" : ", `") + word + "`";
    return text;
}

std::string row(const Parameter& p) {
    std::string meaning(p.help);
    if (!p.shapes.empty()) meaning = listed(p.shapes) + ": " + meaning;
    if (!p.words.empty() && p.type != Type::indices && p.key != key::key)
        meaning += (p.type == Type::keyword || p.type == Type::texts ? ": " : ", or ") + listed(p.words);
    const std::string fallback = p.fallback.empty() ? std::string(p.unset) : "`" + to_text(p.fallback) + "`";
    return fmt::format("| `{}`{} | {} | {} | {} |\n", p.key.text(), p.starting ? " ▸" : "", p.unit, fallback, meaning);
}

std::string key_table(Kind kind) {
    // Keys that several kinds share are listed once.
    const auto listed_under = [&](Kind other, const Parameter& p) {
        const Parameter* shared = kind > other ? find_parameter(blank_single(other), p.key) : nullptr;
        return shared != nullptr && shared->help == p.help;
    };
    std::string table = "| key | unit | default | meaning |\n|---|---|---|---|\n";
    for (const Parameter& p : parameters(kind))
        if (!listed_under(Kind::material, p) && !listed_under(Kind::event, p)) table += row(p);
    return table;
}

std::string material_table(std::span<const Item> materials) {
    std::string table = "| material | keys |\n|---|---|\n";
    for (const Item& material : materials) {
        table += "| `" + material.name + "` |";
        for (const Field& field : material.fields)
            table += fmt::format("{} {} {}", &field == material.fields.data() ? "" : ",", field.key.text(),
                                 to_text(field.value));
        table += " |\n";
    }
    return table;
}

std::string quantity_table() {
    constexpr const char* subjects[] = {"BODY", "BODY:INDEX", "JOINT", "SENSOR", "world"};
    std::string table = "| quantity | unit | meaning |\n|---|---|---|\n";
    for (const Quantity& q : quantities())
        table += fmt::format("| `{}.{}` | {} | {} |\n", subjects[static_cast<int>(q.subject)], q.what, q.unit, q.help);
    return table;
}

void fill(std::string& text, std::string_view name, const std::string& table) {
    const std::string marker = fmt::format("<!-- table: {} -->\n", name);
    const std::size_t found = text.find(marker);
    ASSERT_NE(found, std::string::npos) << marker;
    const std::size_t begin = found + marker.size();
    text.replace(begin, text.find("\n\n", begin - 1) + 1 - begin, table);
}

TEST(Reference, HasTheProgramsTables) {
    const std::string written = *read_file(page, 1 << 20);
    std::string text = written;
    for (int kind = 0; kind < kind_count; ++kind)
        if (static_cast<Kind>(kind) != Kind::constants)
            fill(text, name_of(static_cast<Kind>(kind)), key_table(static_cast<Kind>(kind)));
    fill(text, "predefined", material_table(predefined_materials()));
    fill(text, "handbook", material_table(handbook_materials()));
    fill(text, "quantities", quantity_table());
    if (std::getenv("WOBBLE_UPDATE_DOCS") != nullptr)
        EXPECT_TRUE(write_file(page, text));
    else
        EXPECT_TRUE(text == written) << page << " is out of date: run this test with WOBBLE_UPDATE_DOCS=1";
}

TEST(Reference, ItsExamplesAreScenes) {
    const std::string text = *read_file(page, 1 << 20), fence = "```toml\n";
    int count = 0;
    for (std::size_t at = 0; (at = text.find(fence, at)) != std::string::npos; ++count) {
        at += fence.size();
        EXPECT_NO_THROW(scene_from(text.substr(at, text.find("```", at) - at)));
    }
    EXPECT_GT(count, 0);
}

}  // namespace
}  // namespace wobble::scene
