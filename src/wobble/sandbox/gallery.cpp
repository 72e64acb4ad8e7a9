#include <wobble/sandbox/gallery.hpp>

#include <algorithm>
#include <chrono>

#include <wobble/formats/scene_file.hpp>
#include <wobble/view/scene_view.hpp>
#include <wobble/widgets/icons.hpp>
#include <wobble/widgets/theme.hpp>
#include <wobble/widgets/widgets.hpp>

namespace wobble::sandbox {
namespace {

using namespace widgets;

constexpr std::pair<const char*, const char*> kinds[] = {
    {"toys", "Toys"}, {"machines", "Machines"}, {"experiments", "Experiments"}, {"stress", "Stress tests"}};
constexpr float header_height = 64, margin = 28, gutter = 18, caption_height = 96;
constexpr Vec2f thumbnail_size{288, 162};

}  // namespace

Gallery::Gallery() {
    std::vector<formats::BundledScene> all = formats::bundled_scenes();
    std::stable_partition(all.begin(), all.end(), [](const auto& bundled) { return bundled.name == default_scene; });
    for (const auto& [folder, title] : kinds) {
        for (const formats::BundledScene& bundled : all) {
            if (bundled.folder != folder) continue;
            auto scene = formats::read_toml(bundled.text, bundled.name);
            if (scene) cards_.push_back({folder, bundled.name, *std::move(scene)});
        }
    }
}

Task<Gallery::Thumbnail> Gallery::make_thumbnail(scene::Scene scene) {
    session::Session session(scene);
    const scene::Frame first = session.frame();
    const auto deadline = Clock::now() + std::chrono::milliseconds(400);
    while (session.time() < 1.2 && Clock::now() < deadline && session.step()) co_await checkpoint;
    Thumbnail thumbnail{session.frame(), view::first_camera(scene, first, {{}, thumbnail_size})};
    if (const auto followed = view::followed_centre(scene, thumbnail.frame))
        thumbnail.camera.centre += *followed - view::followed_centre(scene, first).value_or(*followed);
    co_return thumbnail;
}

void Gallery::lay_out() {
    const float room = page_.size().x - 2 * margin + gutter;
    columns_ = std::max(1, static_cast<int>(room / (thumbnail_size.x - 30 + gutter)));
    const float width = room / static_cast<float>(columns_) - gutter;
    const Vec2f size{width, std::round(width * thumbnail_size.y / thumbnail_size.x) + caption_height};
    int count = 0;
    const auto rows = (std::ranges::count(cards_, kinds[kind_].first, &Card::folder) + columns_ - 1) / columns_;
    overflow_ = std::max(0.0F, header_height + static_cast<float>(rows) * (size.y + gutter) + 12 - page_.size().y);
    scroll_ = std::clamp(scroll_, 0.0F, overflow_);
    for (Card& card : cards_) {
        card.rect.reset();
        if (card.folder != kinds[kind_].first) continue;
        const Vec2f cell = Vec2<int>{count % columns_, count / columns_}.as<float>();
        const Vec2f offset{margin + cell.x * (size.x + gutter),
                           header_height + 2 + cell.y * (size.y + gutter) - scroll_};
        card.rect = view::rect_at(page_.low + Vec2f{std::round(offset.x), std::round(offset.y)}, size);
        if (count++ == 0 && !(focus_ < cards_.size() && cards_[focus_].folder == card.folder))
            focus_ = &card - cards_.data();
    }
}

void Gallery::move_focus(const Input& input) {
    const std::pair<const char*, int> moves[] = {{"left", -1}, {"right", 1}, {"up", -columns_}, {"down", columns_}};
    for (const auto& [key, step] : moves) {
        const std::size_t to = focus_ + static_cast<std::size_t>(step);
        if (!input.pressed(key, true) || to >= cards_.size() || !cards_[to].rect) continue;
        focus_ = to;
        scroll_ += std::max(0.0F, cards_[to].rect->high.y + gutter - page_.high.y);
        scroll_ -= std::max(0.0F, page_.low.y + header_height + 2 - cards_[to].rect->low.y);
    }
    if (input.pressed("tab")) kind_ = (kind_ + 1) % std::size(kinds);
}

Gallery::Choice Gallery::update(const Input& input, view::Rect page) {
    if (std::optional<Thumbnail> made = job_.poll()) thumbnails_.push_back(*std::move(made));
    if (busy() && !job_.running()) job_.start(make_thumbnail(cards_[thumbnails_.size()].scene));
    page_ = page;
    Choice choice{input.pressed("escape")};
    const Panel header("gallery", view::rect_at(page.low, {page.size().x, header_height}), Panel::Look::clear, {0, 0});
    ImGui::SetCursorPos({margin + 110, 20});
    for (std::size_t i = 0; i < std::size(kinds); ++i) {
        if (chip(kinds[i].second, i == kind_) && std::exchange(kind_, i) != i) scroll_ = 0;
        ImGui::SameLine();
    }
    ImGui::SetCursorPos({page.size().x - margin - 30, 17});
    choice.closed |= icon_button(icon::close, "Back to the scene", "Esc");

    scroll_ -= 70 * input.mouse.wheel;
    move_focus(input);
    lay_out();
    const Mouse& mouse = input.mouse;
    for (std::size_t i = 0; i < cards_.size(); ++i) {
        const bool pointed =
            cards_[i].rect && cards_[i].rect->contains(mouse.at) && mouse.at.y > page.low.y + header_height;
        if (pointed && (mouse.moved != Vec2f{} || mouse.wheel != 0)) focus_ = i;
        if ((pointed && mouse.left.pressed) || (i == focus_ && input.pressed("enter"))) choice.scene = cards_[i].name;
    }
    return choice;
}

void Gallery::draw_card(view::DrawList& list, std::size_t index) const {
    const Card& card = cards_[index];
    const view::Rect rect = *card.rect, picture{rect.low + Vec2f{6, 6}, rect.high - Vec2f{6, caption_height}};
    const bool focused = index == focus_;
    list.rect(rect, focused ? palette::raised : palette::panel, 10,
              {focused ? palette::accent : palette::border, focused ? 2.0F : 1.0F});
    list.rect(picture, palette::stage);
    if (const Thumbnail* thumbnail = index < thumbnails_.size() ? &thumbnails_[index] : nullptr) {
        const view::Camera camera{picture, thumbnail->camera.centre,
                                  thumbnail->camera.scale * picture.size().y / thumbnail_size.y};
        view::draw_frame(list, thumbnail->frame, camera, {.backdrop = false});
    }
    list.push_clip(rect.grown(-7));
    list.text(card.scene.title(), {rect.low.x + 13, picture.high.y + 9}, {.size = 15, .bold = true});
    list.text(card.scene.about(), {rect.low.x + 13, picture.high.y + 32},
              {.size = 12, .color = palette::muted, .wrap = rect.size().x - 26});
    list.pop_clip();
}

void Gallery::draw(view::DrawList& list) const {
    list.text("Gallery", page_.low + Vec2f{margin, header_height / 2},
              {.size = 22, .valign = view::VAlign::middle, .bold = true});
    const view::Rect body{page_.low + Vec2f{0, header_height}, page_.high};
    list.push_clip(body);
    for (std::size_t i = 0; i < cards_.size(); ++i)
        if (cards_[i].rect && cards_[i].rect->overlaps(body)) draw_card(list, i);
    list.pop_clip();
    if (overflow_ <= 0) return;
    const float height = body.size().y - 12, share = height / (height + overflow_);
    list.rect(view::rect_at({body.high.x - 14, body.low.y + 4 + scroll_ * share}, {5, height * share}), palette::border,
              2.5F);
}

}  // namespace wobble::sandbox
