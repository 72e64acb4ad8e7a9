#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include <wobble/base/result.hpp>

// Each file commands/NAME.cpp defines `Subcommand NAME_command()`, and the build lists them by their names.
// `wobble [FILE]` runs the one called `open`.
namespace wobble::cli {

struct Option {
    using Target = std::variant<bool*, int*, std::uint64_t*, double*, std::optional<double>*, std::string*,
                                std::vector<std::string>*>;
    std::string names;       // "--seconds" or "-o,--output"; with no dash, a positional argument such as "SCENE"
    std::string value_name;  // "S"; empty for a flag or a positional argument
    std::string help;
    Target target;  // a bool is a flag, and a vector is repeatable
    bool required = false;
};

struct Subcommand {
    std::string name;
    std::string summary;
    std::vector<std::string> examples;  // whole command lines
    std::vector<Option> options;
    // Returns the exit status; an Error is printed, and is status 2. It keeps the options' targets alive, by holding
    // a shared_ptr to them.
    std::function<Result<int>()> run;

    void add(const std::vector<Option>& more) { options.insert(options.end(), more.begin(), more.end()); }
};

std::vector<Subcommand> subcommands();

}  // namespace wobble::cli
