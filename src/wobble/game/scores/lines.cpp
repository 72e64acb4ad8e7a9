#include <wobble/game/scores/lines.hpp>

namespace wobble::game {
namespace {

constexpr std::string_view specials = "\t\n\r\\", codes = "tnr\\";
constexpr std::string_view risky_firsts = "=+-@\"'# ";

}  // namespace

std::string escaped(std::string_view text) {
    std::string cell = text.find_first_of(risky_firsts) == 0 ? "\\" : "";
    for (const char byte : text) {
        if (const std::size_t special = specials.find(byte); special != specials.npos)
            cell += {'\\', codes[special]};
        else
            cell += byte;
    }
    return cell;
}

std::string unescaped(std::string_view cell) {
    if (cell.starts_with('\\') && cell.find_first_of(risky_firsts, 1) == 1) cell.remove_prefix(1);
    std::string text;
    for (std::size_t i = 0; i < cell.size(); ++i) {
        const std::size_t code = cell[i] == '\\' && i + 1 < cell.size() ? codes.find(cell[i + 1]) : codes.npos;
        text += code == codes.npos ? cell[i] : specials[code];
        i += code != codes.npos;
    }
    return text;
}

}  // namespace wobble::game
