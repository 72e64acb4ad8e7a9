#pragma once

#include <optional>

#include <wobble/physics/island/island.hpp>

namespace wobble::physics {

// A world's islands. A body that is in none is loose. Every change of membership is made in one way: islands are
// dissolved, and loose bodies are gathered into new ones, which inherit their contacts.
class Islands {
public:
    // Leaves its bodies loose.
    void dissolve(Model& model, int slot);
    // Dissolves the islands that have fallen apart or may meet another, and gathers all loose bodies. True if any
    // island was made.
    bool regroup(Model& model);

    void mark_loose() { has_loose_ = true; }
    bool has_loose() const { return has_loose_; }
    // J that soft bounces under way are holding.
    double escrow() const;

    Island& operator[](int slot) { return *slots_[slot]; }
    const Island& operator[](int slot) const { return *slots_[slot]; }
    // Calls visit(island, slot) for each.
    template <class Visit>
    void for_each(Visit visit) {
        for (int slot = 0; slot < std::ssize(slots_); ++slot) {
            if (slots_[slot]) visit(*slots_[slot], slot);
        }
    }
    template <class Visit>
    void for_each(Visit visit) const {
        for (int slot = 0; slot < std::ssize(slots_); ++slot) {
            if (slots_[slot]) visit(*slots_[slot], slot);
        }
    }

private:
    void gather(Model& model, std::span<const int> group_of);

    std::vector<std::optional<Island>> slots_;
    std::vector<int> free_slots_;
    Inheritance left_over_;
    bool has_loose_ = false;
};

}  // namespace wobble::physics
