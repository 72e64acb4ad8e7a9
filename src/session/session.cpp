#include <wobble/session/session.hpp>
