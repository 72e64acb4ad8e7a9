#pragma once

#include <wobble/game/bots/bots.hpp>

namespace wobble::game {

// Steps until the run is over.
inline Status play_out(Chase& chase, const Bot& bot) {
    while (!chase.over())
        if (Status stepped = chase.step(bot(chase.sight())); !stepped) return stepped;
    return {};
}

}  // namespace wobble::game
