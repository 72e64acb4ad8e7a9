#include <wobble/formats/state_json.hpp>
