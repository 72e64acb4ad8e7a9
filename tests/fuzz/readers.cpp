// A libFuzzer target for each reader of users' input. WOBBLE_READER chooses one; run.sh runs them.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <map>

#include <wobble/formats/link.hpp>
#include <wobble/formats/sat_json.hpp>
#include <wobble/formats/svg.hpp>
#include <wobble/formats/table.hpp>
#include <wobble/formats/toml/scan.hpp>
#include <wobble/formats/xspringies.hpp>
#include <wobble/formula/formula.hpp>
#include <wobble/game/keys.hpp>
#include <wobble/game/scores/challenge.hpp>
#include <wobble/game/scores/film.hpp>
#include <wobble/game/settings.hpp>
#include <wobble/recording/recording.hpp>
#include <wobble/sandbox/autosave.hpp>
#include <wobble/sandbox/recent_files.hpp>
#include <wobble/scene/paths.hpp>
#include <wobble/scene/quantities.hpp>

namespace wobble {
namespace {

void require(bool holds, const std::string& what) {
    if (holds) return;
    std::fprintf(stderr, "Failed: %s\n", what.c_str());
    std::abort();
}

std::string scratch_file() { return user_folder(UserFolder::cache) + "-input"; }

void write_scratch(std::string_view bytes, const std::string& path = scratch_file()) {
    // Not write_file(), which waits for the disk.
    require(static_cast<bool>((std::ofstream(path, std::ios::binary) << bytes).flush()), "writing " + path);
}

void require_round_trip(const scene::Scene& scene, std::string (*write)(const scene::Scene&) = formats::write_toml) {
    const Result<scene::Scene> again = formats::read_toml(write(scene), "");
    require(again && *again == scene, again ? "the scene reads back the same" : again.error().message());
}

// As a file, which is then edited and saved, and as the clipboard.
void toml(std::string_view input) {
    Result<scene::Scene> scene = formats::read_toml(input, "");
    (void)formats::paste_items(scene ? *scene : scene::Scene{}, input, {1, 0});
    require(!scene || formats::scan_limits(std::string(input) + "\n#" + std::string(1 << 18, ' ')),
            "the scan passes a sound scene");
    if (!scene) return;
    require_round_trip(*scene);
    scene->put(scene::Item(scene->single(scene::Kind::world))
                   .set(scene::key::drag, 0.5)
                   .set(scene::key::central_core, 2)
                   .set(scene::key::gravity, {}));
    require_round_trip(*scene, formats::patched_toml);
}

void svg(std::string_view input) {
    Result<formats::LoadedScene> loaded = formats::read_svg(input, "");
    if (!loaded) return;
    require_round_trip(loaded->scene);
}

void xspringies(std::string_view input) {
    Result<formats::LoadedScene> loaded = formats::read_xspringies(input, "");
    if (loaded) require_round_trip(loaded->scene);
}

void sat_json(std::string_view input) {
    for (const int dimensions : {0, 2, 3}) {
        const Result<std::string> answer = formats::answer_sat(input, "", {dimensions});
        require(!answer || (answer->find("nan") == std::string::npos && answer->find("inf") == std::string::npos),
                "finite answers");
    }
}

void table(std::string_view input) {
    const Result<formats::Table> read = formats::read_table(input, "");
    if (!read) return;
    for (std::size_t i = 0; i < std::min<std::size_t>(read->columns.size(), 4); ++i) {
        require(read->columns[i].values.size() == read->lines.size(), "a value for each row");
        (void)find_column(*read, read->columns[i].header);
        (void)time_column_for(*read, i);
    }
}

void scores(std::string_view input) {
    const Result<game::ScoreTable> read = game::parse_scores(input, "");
    if (!read) return;
    for (const game::Entry& entry : read->entries) {
        game::decode_keys(entry.keys, 100'000);
        printable(first_characters(entry.name, game::longest_name));
        require(read->best(entry.board()).size() <= game::places, "ten places");
    }
}

// The input is tried as it is, and as the content of one uncompressed block.
void films(std::string_view input) {
    std::string framed = "wobble film 1\n\x28\xB5\x2F\xFD\xA0";
    for (int byte = 0; byte < 4; ++byte) framed += static_cast<char>(input.size() >> (8 * byte));
    for (int byte = 0; byte < 3; ++byte) framed += static_cast<char>((8 * input.size() + 1) >> (8 * byte));
    for (const std::string& bytes : {std::string(input), framed.append(input)}) {
        const Result<game::Film> film = game::Film::decode(bytes);
        for (std::size_t i = 0; film && i < film->size(); ++i)
            require(!film->at(i).sight.player.corners.empty(), "a player to draw");
    }
}

void settings(std::string_view input) {
    write_scratch(input);
    const int volume = game::load_settings(scratch_file()).volume;
    require(volume >= 0 && volume <= 100, "a volume in range");
}

// As the list of recent files, and as an autosave.
void autosave(std::string_view input) {
    const std::string folder = user_folder(UserFolder::state);
    require(static_cast<bool>(make_folders(folder + "/unsaved")), "making " + folder);
    write_scratch(input, folder + "/recent.txt");
    write_scratch(input, folder + "/unsaved/1.toml");
    for (const std::string& file : sandbox::recent_files()) require(file.starts_with('/'), "a whole path");
    if (const std::optional<sandbox::Autosave> autosave = sandbox::Autosave::abandoned())
        require_round_trip(*autosave->read());
}

// What is typed on the command line, and the commands inside recordings.
void words(std::string_view input) {
    static const scene::Scene scene = formats::load_scene("tests/samples/scene-1.toml")->scene;
    (void)scene::parse_value(input);
    (void)parse_path(scene, input);
    (void)scene::Condition::parse(scene, input);

    if (const Result<scene::Command> command = scene::decode_command(input)) {
        require(static_cast<bool>(scene::decode_command(encode(*command))), "a command reads back");
    }
}

void formulas(std::string_view input) {
    const auto read = formula::Formula::parse(input);
    if (const auto* mistake = std::get_if<formula::Mistake>(&read)) {
        return require(mistake->column >= 1 && mistake->column <= std::ssize(input) + 1, "a column in the text");
    }
    const auto& parsed = std::get<formula::Formula>(read);
    for (const formula::Mention& mention : parsed.mentions())
        require(input.substr(mention.begin, mention.end - mention.begin).find(parsed.names()[mention.name]) <= 1,
                "a name at its mention");
    for (const double value : {0.0, -1.5, 1e300}) {
        const std::vector<double> values(parsed.names().size(), value);
        (void)parsed(values);
        (void)parsed.margin(values);
    }
}

// Checksums stop nearly every change to a link, so the input is also packed into one.
void links(std::string_view input) {
    (void)formats::unpack_link(input);
    (void)game::read_challenge(*formats::pack_link(formats::LinkKind::score, input));
}

void open_recording() {
    Result<recording::Recording> opened = recording::Recording::open(scratch_file());
    for (std::size_t i = 0; opened && i < std::min<std::size_t>(opened->size(), 500); ++i) (void)opened->frame(i);
    if (opened) (void)opened->index_at(0.5);
}

// Checksums stop nearly every change to a real file, so the input is also taken as edits to the contents of a sample:
// five bytes each, for the chunk, the place and the new byte.
void recordings(std::string_view input) {
    using Chunks = std::vector<std::pair<recording::ChunkHeader, std::string>>;
    static const Chunks sample = [] {
        const Result<recording::ChunkReader> reader = recording::ChunkReader::open("tests/samples/recording-2.wobble");
        Chunks chunks;
        for (auto chunk = reader->read(recording::ChunkReader::first); chunk; chunk = reader->read(chunk->next)) {
            chunks.emplace_back(chunk->header, *chunk->content());
        }
        return chunks;
    }();
    write_scratch(input);
    open_recording();

    Chunks chunks = sample;
    for (; input.size() >= 5; input.remove_prefix(5)) {
        const auto byte = [&](int i) { return static_cast<std::size_t>(static_cast<unsigned char>(input[i])); };
        auto& [header, content] = chunks[byte(0) % chunks.size()];
        const std::size_t place = byte(1) << 8 | byte(2);
        if (byte(3) == 1) header.count = static_cast<std::uint32_t>(place << byte(4) % 17);
        if (byte(3) == 2) header.kind = static_cast<recording::ChunkKind>(byte(4) % 8);
        if (byte(3) == 3) content.resize(place);
        if (byte(3) > 3 && !content.empty()) content[place % content.size()] = input[4];
    }
    Result<recording::ChunkWriter> writer = recording::ChunkWriter::create(scratch_file());
    for (const auto& [header, content] : chunks) require(static_cast<bool>(writer->write(header, content)), "writing");
    open_recording();
}

}  // namespace
}  // namespace wobble

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace wobble;
    static const auto reader = [] {
        const std::map<std::string, void (*)(std::string_view)> readers{
            {"toml", toml},         {"svg", svg},          {"xsp", xspringies},
            {"sat", sat_json},      {"table", table},      {"scores", scores},
            {"settings", settings}, {"words", words},      {"recording", recordings},
            {"autosave", autosave}, {"formula", formulas}, {"link", links},
            {"film", films}};
        const char* name = std::getenv("WOBBLE_READER");
        require(name != nullptr && readers.contains(name), "WOBBLE_READER names a reader");
        return readers.at(name);
    }();
    reader({reinterpret_cast<const char*>(data), size});
    return 0;
}
