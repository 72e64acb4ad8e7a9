// What the page uses of Emscripten's runtime.

interface FileSystemApi {
    readFile(path: string): Uint8Array<ArrayBuffer>;
    writeFile(path: string, content: string | Uint8Array): void;
    unlink(path: string): void;
    utime(path: string, read: number, written: number): void;
    mkdirTree(path: string): void;
    chdir(path: string): void;
}

interface Program {
    FS: FileSystemApi;
    GL: {
        registerContext(context: RenderingContext, attributes: object): number;
        makeContextCurrent(handle: number): void;
    };
    HEAPU8: Uint8Array;
    callMain(): void;
    callPage(name: string, values: string): string;
    _wobble_frame(): void;
}

declare function createProgram(options: {
    instantiateWasm(imports: WebAssembly.Imports, use: (instance: WebAssembly.Instance) => void): void;
}): Promise<Program>;

// Only in bridge.js.
declare const Module: Program;
declare function addToLibrary(functions: object): void;
declare function stringToNewUTF8(text: string): number;
declare function UTF8ToString(address: number): string;
