#include <wobble/platform/browser/page.hpp>

#include <cstdlib>
#include <memory>

#include <wobble/platform/system.hpp>

// In page/bridge.js. The answer is from malloc().
extern "C" char* call_page(const char* function, const char* arguments);

namespace wobble {

page::Json page::call(std::string_view function, const Json& arguments) {
    const std::string text = arguments.dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::unique_ptr<char, decltype(&std::free)> answer(call_page(std::string(function).c_str(), text.c_str()),
                                                             std::free);
    return Json::parse(answer.get());
}

std::string own_location() { return page::call("address"); }

void pick_file(const std::vector<std::string>& extensions) { page::call("pickFile", page::Json::array({extensions})); }

std::optional<std::string> take_picked_file() {
    const page::Json path = page::call("takePickedFile");
    return path.is_null() ? std::nullopt : std::optional(path.get<std::string>());
}

}  // namespace wobble
