#include "system.h"

#include <windows.h>

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>
#include <stdlib.h>

static UINT old_code_page;
static bool has_nowhere_to_print;

static void restore_code_page(void) {
    SetConsoleOutputCP(old_code_page);
}

/* This is a console program, because shells wait for no other kind and so would lose its exit
 * status. After a double click, the manifest asks Windows to make no console. Versions before
 * Windows 11 24H2 make one all the same, which closes here. */
static void settle_console(void) {
    DWORD processes[2];
    const DWORD sharing = GetConsoleProcessList(processes, COUNT_OF(processes));
    if (sharing > 1) {
        old_code_page = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
        atexit(restore_code_page);
        return;
    }
    const DWORD kind = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
    has_nowhere_to_print = kind != FILE_TYPE_DISK && kind != FILE_TYPE_PIPE;
    FreeConsole();
}

/* They last as long as the process. */
static char **arguments_in_utf8(int *count) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), count);
    char **arguments = wide ? calloc((size_t)*count + 1, sizeof *arguments) : NULL;
    for (int i = 0; arguments && i < *count; i++) {
        const int size = WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, NULL, 0, NULL, NULL);
        arguments[i] = malloc((size_t)size);
        if (!arguments[i]) {
            abort();
        }
        WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, arguments[i], size, NULL, NULL);
    }
    if (!arguments) {
        abort();
    }
    LocalFree(wide);
    return arguments;
}

void system_start(int *argc, char ***argv) {
    settle_console();
    /* Text mode would change line ends, and stop reading at a Ctrl+Z. Typed input needs both. */
    if (!_isatty(_fileno(stdin))) {
        _setmode(_fileno(stdin), _O_BINARY);
    }
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    *argv = arguments_in_utf8(argc);
}

void system_alert(const char *text) {
    wchar_t words[sizeof(struct problem)];
    if (has_nowhere_to_print && MultiByteToWideChar(CP_UTF8, 0, text, -1, words, COUNT_OF(words))) {
        MessageBoxW(NULL, words, L"Broadside", MB_OK | MB_ICONERROR);
    }
}

const struct page *system_page(void) {
    return NULL;
}
