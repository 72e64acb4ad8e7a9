#include <wobble/physics/world.hpp>
