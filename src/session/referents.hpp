#pragma once

#include <wobble/scene/names.hpp>

namespace wobble::session {

// Some items, found in constant time by the references that name them, their copies or their halves. It holds
// pointers, so the items must not move meanwhile.
class Referents {
public:
    bool empty() const { return items_.empty(); }
    bool has(const scene::Item& item) const { return items_.contains(item.name); }
    // False if it has one of that name already.
    bool add(const scene::Item& item) { return items_.emplace(item.name, &item).second; }

    // Null if the reference is to none of them.
    const scene::Item* find(scene::Refers refers, std::string_view reference) const {
        const std::string_view name = scene::named_in(reference);
        for (const std::string_view stem : {name, name.substr(0, name.rfind('_'))}) {
            const auto found = items_.find(stem);
            if (found == items_.end()) continue;
            const scene::Item& item = *found->second;
            const bool its_half = item.kind == scene::Kind::body && name == scene::half_name(item.name);
            if (its_half || refers_to(refers, reference, item)) return &item;
        }
        return nullptr;
    }

    bool hold_an_end_of(const scene::Item& joint) const {
        return std::ranges::any_of(joint["ends"].list(),
                                   [&](const scene::Value& end) { return find(scene::Refers::point, end.text()); });
    }

private:
    std::unordered_map<std::string_view, const scene::Item*> items_;
};

}  // namespace wobble::session
