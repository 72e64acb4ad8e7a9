#pragma once

#include <wobble/chase/page.hpp>
#include <wobble/geometry/random.hpp>
#include <wobble/session/session.hpp>

namespace wobble::chase {

// The live jelly behind the title: a bundled scene, kept moving by kicks.
class Backdrop {
public:
    Backdrop();

    void advance(double seconds);
    // Sends a ripple through the letters.
    void poke() { next_letter_ = 0; }
    void draw(Page& page) const;

private:
    void step();

    session::Session session_;
    scene::Frame before_, last_;
    std::vector<physics::BodyId> letters_, loose_;
    std::size_t next_letter_ = 0;
    Random random_;
    double owed_ = 0;  // s
};

}  // namespace wobble::chase
