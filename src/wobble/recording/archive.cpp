#include <wobble/recording/archive.hpp>

namespace wobble::recording {

std::string to_bytes(std::span<const Word> words) {
    std::string bytes(4 * words.size(), '\0');
    for (std::size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(words[i / 4] >> 8 * (i % 4));
    return bytes;
}

Words to_words(std::string_view bytes) {
    Words words((bytes.size() + 3) / 4);
    for (std::size_t i = 0; i < bytes.size(); ++i)
        words[i / 4] |= Word{static_cast<std::uint8_t>(bytes[i])} << 8 * (i % 4);
    return words;
}

// Each word becomes its difference from the word above, with the sign moved to the lowest bit. The table is then
// stored column by column, first every lowest byte and last every highest, which is mostly zeros.
void pack_table(std::span<const Word> words, std::size_t width, std::string& bytes) {
    const std::size_t size = words.size(), start = bytes.size();
    bytes.resize(start + 4 * size);
    char* __restrict out = bytes.data() + start;
    for (std::size_t column = 0; column < width; ++column) {
        Word above = 0;
        for (std::size_t i = column; i < size; i += width, ++out) {
            const Word change = words[i] - above, folded = change << 1 ^ (0 - (change >> 31));
            above = words[i];
            out[0] = static_cast<char>(folded);
            out[size] = static_cast<char>(folded >> 8);
            out[2 * size] = static_cast<char>(folded >> 16);
            out[3 * size] = static_cast<char>(folded >> 24);
        }
    }
}

Words unpack_table(std::string_view bytes, std::size_t width) {
    const std::size_t size = bytes.size() / 4;
    Words words(size);
    std::size_t place = 0;
    const auto plane = [&](std::size_t k) { return Word{static_cast<std::uint8_t>(bytes[k * size + place])} << 8 * k; };
    for (std::size_t column = 0; column < width; ++column) {
        Word above = 0;
        for (std::size_t i = column; i < size; i += width, ++place) {
            const Word folded = plane(0) | plane(1) | plane(2) | plane(3);
            words[i] = above += folded >> 1 ^ (0 - (folded & 1));
        }
    }
    return words;
}

}  // namespace wobble::recording
