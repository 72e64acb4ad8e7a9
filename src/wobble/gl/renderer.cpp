#include <wobble/gl/renderer.hpp>

#include <fmt/format.h>
#ifdef __EMSCRIPTEN__
#include <GLES3/gl3.h>
#else
#include <glad/gl.h>
#endif

#include <array>
#include <cstddef>
#include <utility>

#include <wobble/base/bundled.hpp>

namespace wobble::gl {
namespace {

constexpr int atlas_side = 4096;

void attach_shader(GLuint program, GLenum stage, std::string_view file) {
    const std::string text =
        fmt::format("{}\nprecision highp float;\n{}", shader_version, bundled_file(file).value_or(""));
    const char* const source = text.c_str();
    const GLuint shader = glCreateShader(stage);
    glShaderSource(shader, 1, &source, nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
}

Result<GLuint> link_program() {
    const GLuint program = glCreateProgram();
    attach_shader(program, GL_VERTEX_SHADER, "shaders/shape.vert");
    attach_shader(program, GL_FRAGMENT_SHADER, "shaders/shape.frag");
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked) return program;
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    glDeleteProgram(program);
    return Error{fmt::format("the graphics driver refused the shaders: {}", log.data())};
}

// OpenGL takes offsets into a buffer as pointers.
const void* buffer_offset(std::size_t bytes) { return reinterpret_cast<const void*>(bytes); }

void describe_attribute(GLuint index, GLint size, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(index);
    glVertexAttribPointer(index, size, type, type != GL_FLOAT, sizeof(Vertex), buffer_offset(offset));
}

template <class T>
void upload(GLenum target, std::span<const T> data) {
    glBufferData(target, static_cast<GLsizeiptr>(data.size_bytes()), data.data(), GL_STREAM_DRAW);
}

}  // namespace

Result<std::unique_ptr<Renderer>> Renderer::create([[maybe_unused]] Function (*load)(const char*)) {
#ifndef __EMSCRIPTEN__
    if (!gladLoadGL(load) || !GLAD_GL_VERSION_3_3) return Error{"the graphics driver does not offer OpenGL 3.3"};
#endif
    const auto program = TRY(link_program());
    return std::unique_ptr<Renderer>(new Renderer(program));
}

Renderer::Renderer(unsigned program) : program_(program) {
    glGenVertexArrays(1, &vertex_array_);
    glGenBuffers(1, &vertex_buffer_);
    glGenBuffers(1, &index_buffer_);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, index_buffer_);
    describe_attribute(0, 2, GL_FLOAT, offsetof(Vertex, at));
    describe_attribute(1, 2, GL_FLOAT, offsetof(Vertex, local));
    describe_attribute(2, 2, GL_FLOAT, offsetof(Vertex, fill_radius));
    describe_attribute(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, fill));
    describe_attribute(4, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, stroke));

    glGenTextures(1, &atlas_);
    glBindTexture(GL_TEXTURE_2D, atlas_);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_R8, atlas_side, atlas_side, 0, GL_RED, GL_UNSIGNED_BYTE, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
}

Renderer::~Renderer() {
    glDeleteTextures(1, &atlas_);
    glDeleteBuffers(1, &index_buffer_);
    glDeleteBuffers(1, &vertex_buffer_);
    glDeleteVertexArrays(1, &vertex_array_);
    glDeleteProgram(program_);
}

TextPatch Renderer::find_text(const view::DrawList::Text& text, float scale) {
    const view::TextStyle& style = text.style;
    const auto [entry, added] =
        patches_.try_emplace(fmt::format("{} {:d}{:d}{} {} {}", style.size * scale, style.bold, style.tabular,
                                         static_cast<int>(style.align), style.wrap, text.string));
    if (!added) return entry->second;

    const TextMask mask = rasterise_text(text.string, style.typesetting(scale));
    if (free_.x + mask.width > atlas_side) free_ = {0, free_.y + std::exchange(shelf_height_, 0)};
    atlas_full_ |= free_.y + mask.height > atlas_side;
    if (atlas_full_) return {};
    glPixelStorei(GL_UNPACK_ROW_LENGTH, mask.stride);
    glTexSubImage2D(GL_TEXTURE_2D, 0, free_.x, free_.y, mask.width, mask.height, GL_RED, GL_UNSIGNED_BYTE,
                    mask.coverage.data());
    glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
    entry->second = {view::rect_at(free_.as<float>(), Vec2<int>{mask.width, mask.height}.as<float>()),
                     static_cast<float>(mask.margin)};
    free_.x += mask.width;
    shelf_height_ = std::max(shelf_height_, mask.height);
    return entry->second;
}

void Renderer::draw(const view::DrawList& list, Vec2<int> framebuffer, float scale) {
    const Vec2f size = framebuffer.as<float>();
    glBindTexture(GL_TEXTURE_2D, atlas_);
    const auto build = [&] {
        mesh_.build(list, size, scale, [&](const auto& text) { return find_text(text, scale); });
    };
    build();
    if (std::exchange(atlas_full_, false)) {
        patches_.clear();
        free_ = {};
        shelf_height_ = 0;
        build();
    }

    const auto unit = [](std::uint8_t channel) { return static_cast<float>(channel) / 255; };
    glViewport(0, 0, framebuffer.x, framebuffer.y);
    glClearColor(unit(list.background.r), unit(list.background.g), unit(list.background.b), 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(program_);
    glUniform2f(glGetUniformLocation(program_, "viewport"), size.x, size.y);
    glBindVertexArray(vertex_array_);
    glBindBuffer(GL_ARRAY_BUFFER, vertex_buffer_);
    upload(GL_ARRAY_BUFFER, mesh_.vertices());
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh_.indices());

    glEnable(GL_SCISSOR_TEST);
    const auto batches = mesh_.batches();
    for (std::size_t i = 0; i < batches.size(); ++i) {
        const std::size_t end = i + 1 < batches.size() ? batches[i + 1].first : mesh_.indices().size();
        const Vec2<int> low = batches[i].clip.low.as<int>(), high = max_each(low, batches[i].clip.high.as<int>());
        glScissor(low.x, framebuffer.y - high.y, high.x - low.x, high.y - low.y);
        glDrawElements(GL_TRIANGLES, static_cast<GLsizei>(end - batches[i].first), GL_UNSIGNED_INT,
                       buffer_offset(batches[i].first * sizeof(std::uint32_t)));
    }
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace wobble::gl
