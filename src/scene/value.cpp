#include <wobble/scene/value.hpp>
