#include <algorithm>
#include <cstdio>
#include <sstream>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <wobble/base/text.hpp>
#include <wobble/base/units.hpp>
#include <wobble/cli/console.hpp>
#include <wobble/cli/subcommand.hpp>
#include <wobble/platform/process.hpp>

namespace wobble::cli {
namespace {

constexpr int bad_usage = 2;

CLI::Option* bind(CLI::App& app, const Option& option, bool* target) {
    return app.add_flag(option.names, *target, option.help);
}

CLI::Option* bind(CLI::App& app, const Option& option, std::vector<std::string>* target) {
    return app.add_option(option.names, *target, option.help)->allow_extra_args(option.names[0] != '-');
}

CLI::Option* bind(CLI::App& app, const Option& option, std::optional<double>* target) {
    return app.add_option_function<double>(
        option.names, [target](double value) { *target = value; }, option.help);
}

template <class T>
CLI::Option* bind(CLI::App& app, const Option& option, T* target) {
    return app.add_option(option.names, *target, option.help);
}

// Lets a time be "500 ms".
CLI::Validator in_unit(const char* unit) {
    return {[unit](std::string& text) {
                const Result<double> value = parse_quantity(text, unit);
                if (!has_unit(text)) return std::string();
                if (value) text = fmt::format("{}", *value);
                return value ? std::string() : value.error().cause;
            },
            ""};
}

std::string examples_text(const std::vector<std::string>& examples) {
    std::string text = "Examples:";
    for (const std::string& example : examples) text += "\n  " + example;
    return text;
}

void describe(CLI::App& app, const std::vector<Subcommand>& commands) {
    app.set_version_flag("--version", "wobble " WOBBLE_VERSION, "Print the version and exit");
    app.require_subcommand(1);
    std::vector<std::string> examples;
    for (const Subcommand& command : commands) {
        CLI::App& parser = *app.add_subcommand(command.name, command.summary);
        parser.footer(examples_text(command.examples));
        for (const Option& option : command.options) {
            CLI::Option& bound = *std::visit([&](auto* target) { return bind(parser, option, target); }, option.target);
            if (option.value_name == "S" || option.value_name == "T") bound.transform(in_unit("s"));
            if (option.value_name == "HZ") bound.transform(in_unit("Hz"));
            if (option.value_name == "[DAY]") bound.expected(0, 1)->default_str("today");
            bound.type_name(option.value_name)->required(option.required);
        }
        if (!command.examples.empty()) examples.push_back(command.examples.front());
    }
    app.footer("With no subcommand, `wobble [FILE]` opens the window. `wobble SUBCOMMAND --help` says more.\n\n" +
               examples_text(examples));
}

// Unknown options are reported here, with the nearest known one, rather than as CLI11's "not expected".
std::string hint(const CLI::App& app) {
    for (const CLI::App* parser : app.get_subcommands()) {
        std::vector<std::string> names;
        for (const CLI::Option* option : parser->get_options())
            for (const std::string& name : option->get_lnames()) names.push_back("--" + name);
        for (const std::string& word : parser->remaining())
            if (word.starts_with("--"))
                return "unknown option '" + word + "'" + suggestion(word.substr(0, word.find('=')), names);
    }
    return {};
}

int fail(const Error& error) {
    if (stop_signal() != 0) return signalled_status + stop_signal();
    std::fprintf(stderr, "%s%s\n", error.file.empty() ? "wobble: " : "", error.message().c_str());
    return bad_usage;
}

// Puts `open` before the arguments of `wobble [FILE]`.
Status choose_subcommand(std::vector<std::string>& arguments, const std::vector<Subcommand>& commands) {
    std::vector<std::string> names{"--help", "-h", "--version"};
    for (const Subcommand& command : commands) names.push_back(command.name);
    if (!arguments.empty()) {
        const std::string& first = arguments.front();
        if (std::ranges::find(names, first) != names.end()) return {};
        const std::string hint = suggestion(first, names);
        if (arguments.size() > 1 && !file_exists(first) && !hint.empty())
            return Error{"unknown subcommand '" + first + "'" + hint};
    }
    arguments.insert(arguments.begin(), "open");
    return {};
}

int dispatch(std::vector<std::string> arguments) {
    const std::vector<Subcommand> commands = subcommands();
    if (Status chosen = choose_subcommand(arguments, commands); !chosen) return fail(chosen.error());
    CLI::App app{"Wobble: a 2D soft-body sandbox, physics lab and chase game.", "wobble"};
    describe(app, commands);
    try {
        std::ranges::reverse(arguments);  // CLI11 takes them from the back
        app.parse(arguments);
    } catch (const CLI::Success& request) {
        std::ostringstream text;
        app.exit(request, text);
        const Status printed = print(text.str());
        return printed ? 0 : fail(printed.error());
    } catch (const CLI::ParseError& error) {
        const std::string unknown = hint(app);
        return fail({(unknown.empty() ? error.what() : unknown) + "\nRun with --help for the options."});
    }
    const auto chosen =
        std::ranges::find_if(commands, [&](const Subcommand& command) { return app.got_subcommand(command.name); });
    const Result<int> status = chosen->run();
    return status ? *status : fail(status.error());
}

}  // namespace
}  // namespace wobble::cli

int main(int count, char** arguments) {
    wobble::catch_signals();
    try {
        return wobble::cli::dispatch({arguments + 1, arguments + count});
    } catch (const std::bad_alloc&) {
        return wobble::cli::fail({"out of memory"});
    }
}
