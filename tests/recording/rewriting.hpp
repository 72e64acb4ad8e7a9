#pragma once

#include <gtest/gtest.h>

#include <wobble/recording/chunk.hpp>

namespace wobble::recording {

// Makes a recording such as a later version might write: sound, but with a word that this one does not know.
inline void replace_in_chunks(const std::string& path, ChunkKind kind, std::string_view word, std::string_view with) {
    std::vector<Chunk> chunks;
    const ChunkReader reader = *ChunkReader::open(path);
    for (Result<Chunk> chunk = reader.read(ChunkReader::first); chunk; chunk = reader.read(chunk->next))
        chunks.push_back(*chunk);
    ChunkWriter writer = *ChunkWriter::create(path);
    for (const Chunk& chunk : chunks) {
        std::string content = *chunk.content();
        if (const std::size_t at = content.find(word); chunk.header.kind == kind && at != content.npos)
            content.replace(at, word.size(), with);
        ASSERT_TRUE(writer.write(chunk.header, content));
    }
}

}  // namespace wobble::recording
