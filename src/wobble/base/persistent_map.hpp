#pragma once

#include <array>
#include <cstdint>
#include <utility>

#include <wobble/base/shared.hpp>

namespace wobble {

// An ordered map whose copies share all that they have in common: a copy takes constant time, and a change O(log n).
// It is a treap with path copying. Different copies may be used on different threads.
template <class Key, class Value>
class PersistentMap {
public:
    std::size_t size() const { return size_of(root_); }
    // Whether one is a copy of the other, and neither has changed since.
    bool is(const PersistentMap& other) const { return root_ == other.root_; }

    const Value* find(const Key& key) const {
        const Node* node = root_.get();
        while (node != nullptr && node->key != key) node = node->sides[node->key < key].get();
        return node != nullptr ? &node->value : nullptr;
    }

    // How many keys are less than this one.
    std::size_t index_of(const Key& key) const {
        std::size_t index = 0;
        for (const Node* node = root_.get(); node != nullptr; node = node->sides[node->key < key].get())
            if (node->key < key) index += size_of(node->sides[0]) + 1;
        return index;
    }

    // `index` must be less than size().
    const Key& key_at(std::size_t index) const {
        for (const Node* node = root_.get();;) {
            const std::size_t before = size_of(node->sides[0]);
            if (index == before) return node->key;
            node = node->sides[index > before].get();
            if (index > before) index -= before + 1;
        }
    }

    // Calls visit(key, value) in order, for the keys from `first` to `last`.
    template <class Visit>
    void for_each(const Key& first, const Key& last, const Visit& visit) const {
        walk(root_.get(), first, last, visit);
    }

    void set(const Key& key, Value value) { set_below(root_, key, value); }
    void erase(const Key& key) {
        if (find(key) != nullptr) erase_below(root_, key);
    }

private:
    struct Node {
        Key key;
        Value value;
        std::uint32_t priority = 0, size = 1;
        std::array<std::shared_ptr<Node>, 2> sides;  // the lesser keys, and the greater
    };
    using Link = std::shared_ptr<Node>;

    static std::uint32_t size_of(const Link& link) { return link ? link->size : 0; }
    static void recount(Node& node) { node.size = 1 + size_of(node.sides[0]) + size_of(node.sides[1]); }

    template <class Visit>
    static void walk(const Node* node, const Key& first, const Key& last, const Visit& visit) {
        if (node == nullptr) return;
        if (first < node->key) walk(node->sides[0].get(), first, last, visit);
        if (first <= node->key && node->key <= last) visit(node->key, node->value);
        if (node->key < last) walk(node->sides[1].get(), first, last, visit);
    }

    void set_below(Link& link, const Key& key, Value& value) {
        if (!link) {
            random_ = random_ * 6364136223846793005U + 1442695040888963407U;  // Knuth's linear congruence
            link = std::make_shared<Node>(Node{key, std::move(value), static_cast<std::uint32_t>(random_ >> 32)});
            return;
        }
        Node& node = unshared(link);
        if (node.key == key) {
            node.value = std::move(value);
            return;
        }
        const bool side = node.key < key;
        set_below(node.sides[side], key, value);
        if (node.sides[side]->priority > node.priority) {
            Link risen = std::move(node.sides[side]);
            node.sides[side] = std::exchange(risen->sides[!side], std::move(link));
            link = std::move(risen);
            recount(node);
        }
        recount(*link);
    }

    static void erase_below(Link& link, const Key& key) {
        Node& node = unshared(link);
        if (node.key == key) {
            link = joined(std::move(node.sides));
        } else {
            erase_below(node.sides[node.key < key], key);
            --node.size;
        }
    }

    static Link joined(std::array<Link, 2> trees) {
        if (!trees[0] || !trees[1]) return std::move(trees[trees[1] != nullptr]);
        const bool side = trees[1]->priority > trees[0]->priority;
        Link top = std::move(trees[side]);
        trees[side] = std::move(unshared(top).sides[!side]);
        top->sides[!side] = joined(std::move(trees));
        recount(*top);
        return top;
    }

    Link root_;
    std::uint64_t random_ = 0;
};

}  // namespace wobble
