// Emscripten links this in as call_page(), which platform/browser/page.cpp declares.
addToLibrary({
    call_page__deps: ["$stringToNewUTF8", "$UTF8ToString"],
    /** @type {(name: number, values: number) => number} */
    call_page: (name, values) => stringToNewUTF8(Module["callPage"](UTF8ToString(name), UTF8ToString(values))),
});
