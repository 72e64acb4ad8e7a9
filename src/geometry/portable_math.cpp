#include <wobble/geometry/portable_math.hpp>
