#pragma once

#include <wobble/physics/relaxation/blocks.hpp>

// What passes between a contact and the rows in its lane. `h` is the substep.
namespace wobble::physics {

template <class Slot>
void write_row(const Slot& slot, PressedRow& row, const Contact* contact, double h) {
    slot.set(row.now, contact != nullptr ? contact->gap : far_away);
    slot.set(row.impulse, contact != nullptr ? contact->cached.force * h : 0);
    slot.set(row.slow, contact != nullptr ? contact->cached.slow * h : 0);
    slot.set(row.total, 0);
}

template <class Slot>
void write_row(const Slot& slot, FrictionRow& row, const Contact& first, const Contact* second, double h) {
    slot.set(row.now, first.cached.slip + (second != nullptr ? second->cached.slip : 0));
    slot.set(row.impulse, (first.cached.friction + (second != nullptr ? second->cached.friction : 0)) * h);
    slot.set(row.total, 0);
}

template <class Slot>
void write_face(const Slot& slot, const Contact& first, const Contact* second, double h) {
    write_row(slot, slot.block.pressed[0], &first, h);
    write_row(slot, slot.block.pressed[1], second, h);
    write_row(slot, slot.block.friction, first, second, h);
}

// An edge's lane, which keeps what it has.
template <class Slot>
void add_to_rows(const Slot& slot, const Contact& contact, double h) {
    const CachedContact& cached = contact.cached;
    slot.set(slot.block.pressed.now, contact.gap);
    if (cached.force == 0 && cached.slow == 0) return;
    const auto add = [&](Floats& field, double more) { slot.set(field, slot(field) + more); };
    add(slot.block.pressed.impulse, cached.force * h);
    add(slot.block.pressed.slow, cached.slow * h);
    add(slot.block.friction.impulse, cached.friction * h);
    add(slot.block.friction.now, cached.slip);
}

template <class Slot>
void clear_totals(const Slot& slot) {
    for (PressedRow& row : slot.block.pressed) slot.set(row.total, 0);
    slot.set(slot.block.friction.total, 0);
}

template <class Slot>
void read_rows(const Slot& slot, const PressedRow& row, const FrictionRow* friction, double h, Contact& contact) {
    const auto per_step = static_cast<float>(1 / h);
    CachedContact& cached = contact.cached;
    contact.gap = slot(row.now);
    cached.force = slot(row.impulse) * per_step;
    cached.slow = slot(row.slow) * per_step;
    cached.friction = friction != nullptr ? slot(friction->impulse) * per_step : 0;
    cached.slip = friction != nullptr ? slot(friction->now) : 0;
    contact.add_impulse(slot(row.total), friction != nullptr ? slot(friction->total) : 0);
}

}  // namespace wobble::physics
